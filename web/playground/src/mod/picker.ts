// A place to choose or drop a folder or an archive.

import { box, button, element, fill, hint, withCode } from "../shared/dom.js";
import { counted, sentenceOf } from "../shared/words.js";
import { type Chosen, fromDrop, fromInput, topNames } from "./chosen.js";

export interface PickerText {
  title: string;
  about: string;
  /** The label of the button for files. */
  packed: string;
}

export class Picker {
  readonly root: HTMLElement;
  chosen: Chosen = new Map();
  private readonly status = element("p", { className: "chosen", role: "status" });

  constructor(
    text: PickerText,
    private readonly onchange: () => void,
  ) {
    const folder = this.input({ webkitdirectory: true });
    const files = this.input({ multiple: true });
    this.root = element(
      "section",
      { className: "picker", ariaLabel: text.title },
      element("h2", {}, text.title),
      hint(...withCode(text.about)),
      box(
        "actions",
        button("Choose a folder", () => folder.click()),
        button(text.packed, () => files.click()),
      ),
      this.status,
      folder,
      files,
    );
    this.root.ondragover = () => this.root.classList.add("hovered");
    this.root.ondragleave = () => this.root.classList.remove("hovered");
    this.root.ondrop = (event) => this.drop(event);
  }

  drop(event: DragEvent): void {
    event.preventDefault();
    event.stopPropagation();
    this.root.classList.remove("hovered");
    if (!event.dataTransfer) return;
    fill(this.status, "Listing the files…");
    fromDrop(event.dataTransfer).then(
      (chosen) => this.take(chosen),
      (problem) => fill(this.status, `That could not be listed. ${sentenceOf(problem)}`),
    );
  }

  private input(properties: { webkitdirectory?: true; multiple?: true }): HTMLInputElement {
    const input = element("input", { type: "file", hidden: true, ...properties });
    input.onchange = () => {
      this.take(fromInput(input.files ?? []));
      // Otherwise the same folder could not be chosen again after an edit.
      input.value = "";
    };
    return input;
  }

  private take(chosen: Chosen): void {
    const [first, ...others] = topNames(chosen);
    const name = others.length > 0 ? `${first} and ${others.length} more` : first;
    const remove = button("Remove", () => this.set(new Map(), []), "link");
    const summary = [
      element("b", {}, name),
      chosen.size > 1 ? `, ${counted(chosen.size, "file")} ` : " ",
      remove,
    ];
    this.set(chosen, chosen.size > 0 ? summary : ["There are no files in that."]);
  }

  private set(chosen: Chosen, status: (Node | string)[]): void {
    this.chosen = chosen;
    fill(this.status, ...status);
    this.onchange();
  }
}
