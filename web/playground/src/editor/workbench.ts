// One example: its files and their findings, and beside them what the text does.

import type { Diagnostic, Place } from "modlang";
import { tabs } from "../shared/controls.js";
import { box, button, element, fill, hint, withCode } from "../shared/dom.js";
import { SEVERITIES, findingItem, placeText } from "../shared/finding.js";
import { counted, cutShort, sentenceOf } from "../shared/words.js";
import type { Draft, View } from "../views/view.js";
import type { Backend } from "../worker/backend.js";
import type { Example } from "./examples.js";
import { LINK_PREFIX, toLink } from "./link.js";
import { TextEditor } from "./text-editor.js";

/** Longer text is not worked on at every key. */
const MOST_CHARACTERS = 500_000;

const MOST_FINDINGS = 100;

/** How long typing must pause before the text is worked on. */
const PAUSE_MILLISECONDS = 120;

export class Workbench {
  readonly root: HTMLElement;
  private readonly editors: TextEditor[];
  private readonly view: View;
  private readonly fileTabs = box("files");
  private readonly editorSlot = box("editor");
  private readonly findings = box("findings");
  private readonly status = element("p", { className: "status", role: "status" });
  private readonly problem = element("p", { className: "problem", role: "alert" });
  private open: TextEditor | undefined;
  private pause: ReturnType<typeof setTimeout> | undefined;
  private isWorking = false;
  private isStale = false;

  constructor(
    private readonly example: Example,
    private readonly backend: Backend,
    texts: string[] = Object.values(example.files),
  ) {
    this.editors = Object.keys(example.files).map(
      (path, at) => new TextEditor(path, texts[at] ?? "", example.language, () => this.typed()),
    );
    this.view = new example.view({
      backend,
      refresh: () => void this.refresh(),
      reveal: (place) => this.editorOf(place)?.select(place),
    });
    const actions = box(
      "actions",
      example.canFormat && button("Format", () => void this.format()),
      button("Share", () => void this.share()),
      button("Reset", () => this.reset(), "quiet"),
    );
    const source = [
      box("bar", this.fileTabs, actions),
      this.status,
      this.editorSlot,
      this.findings,
    ];
    this.root = box(
      `workbench ${example.isExpression ? "expression" : ""}`,
      element("p", { className: "lead" }, ...withCode(example.lead)),
      element("section", { className: "card source", ariaLabel: "The text" }, ...source),
      element(
        "section",
        { className: "card meaning", ariaLabel: "What it does" },
        this.problem,
        this.view.root,
      ),
    );
    fill(this.findings, hint("Loading the checker…"));
    this.showFileTabs(0);
  }

  private showFileTabs(chosen: number): void {
    const names = this.editors.map(({ path }) => path.split("/").at(-1) ?? path);
    const choose = (index: number): void => {
      this.open = this.editors[index];
      fill(this.editorSlot, this.open?.root);
      void this.refresh();
    };
    const isAlone = names.length === 1;
    fill(
      this.fileTabs,
      isAlone ? element("h2", {}, ...names) : tabs("File", names, chosen, choose),
    );
    choose(chosen);
  }

  /** The editor that holds `place`, brought to the front. */
  private editorOf(place: Place): TextEditor | undefined {
    const index = this.editors.findIndex((editor) => this.holds(editor, place));
    if (index >= 0 && this.editors[index] !== this.open) this.showFileTabs(index);
    return this.editors[index];
  }

  private holds(editor: TextEditor, place: Place): boolean {
    return !!this.example.isExpression || place.file === editor.path;
  }

  private draft(): Draft {
    const files = Object.fromEntries(this.editors.map(({ path, text }) => [path, text]));
    return { files, path: this.open?.path ?? "", text: this.open?.text ?? "" };
  }

  private typed(): void {
    // The link in the address bar is now out of date, and going back to it would undo this edit.
    if (location.hash.startsWith(LINK_PREFIX)) history.replaceState(null, "", "#editor");
    fill(this.status);
    clearTimeout(this.pause);
    this.pause = setTimeout(() => void this.refresh(), PAUSE_MILLISECONDS);
  }

  /** One run at a time. Whatever changes during it leads to one more. */
  private async refresh(): Promise<void> {
    this.isStale = true;
    if (this.isWorking) return;
    this.isWorking = true;
    while (this.isStale) {
      this.isStale = false;
      await this.analyse(this.draft());
    }
    this.isWorking = false;
  }

  private async analyse(draft: Draft): Promise<void> {
    try {
      if (Object.values(draft.files).some((text) => text.length > MOST_CHARACTERS)) {
        const limit = counted(MOST_CHARACTERS, "character");
        throw new Error(`the editor takes ${limit}; give a longer file to “Check my mod”`);
      }
      this.showFindings(draft, await this.view.update(draft));
      this.view.root.classList.remove("failed");
      fill(this.problem);
    } catch (problem) {
      this.showFindings(draft, []);
      fill(this.findings, hint("The text was not checked."));
      this.view.root.classList.add("failed");
      fill(this.problem, ...withCode(sentenceOf(problem)));
    }
  }

  private showFindings(draft: Draft, all: Diagnostic[]): void {
    const rank = ({ severity }: Diagnostic): number => SEVERITIES.indexOf(severity);
    const shown = all.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_FINDINGS);
    for (const editor of this.editors) {
      const own = shown.filter((finding) => this.holds(editor, finding));
      editor.mark(draft.files[editor.path] ?? "", own);
    }
    const more = cutShort(all.length, MOST_FINDINGS, "finding");
    const title = all.length === 0 ? "No findings" : counted(all.length, "finding");
    fill(
      this.findings,
      element("h2", { className: all.length === 0 ? "clean" : "" }, title),
      element("ul", {}, ...shown.map((finding) => this.item(finding))),
      more && hint(more),
    );
  }

  private item(finding: Diagnostic): HTMLElement {
    const { fix } = finding;
    const place = button(
      placeText(finding),
      () => this.editorOf(finding)?.select(finding),
      "link place",
    );
    const label = `${fix?.safe ? "Fix" : "Likely fix"}: ${fix?.title.replaceAll("`", "")}`;
    return findingItem(
      finding,
      place,
      fix && button(label, () => this.editorOf(finding)?.apply(fix), "fix"),
    );
  }

  private async format(): Promise<void> {
    const editor = this.open;
    const { files, path, text } = this.draft();
    try {
      const { language } = this.example;
      const reply = await this.backend.call("format", files, { paths: [path], language });
      const bytes = reply.files.get(path);
      if (bytes && editor?.text === text)
        editor.text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
      const unchanged =
        reply.diagnostics.length > 0 ? "Mend the syntax errors first." : "Already formatted.";
      fill(this.status, bytes ? "Formatted." : unchanged);
    } catch (problem) {
      fill(this.status, sentenceOf(problem));
    }
  }

  private async share(): Promise<void> {
    try {
      const texts = this.editors.map((editor) => editor.text);
      history.replaceState(null, "", toLink({ example: this.example.id, texts }));
    } catch (problem) {
      return fill(this.status, sentenceOf(problem));
    }
    try {
      await navigator.clipboard.writeText(location.href);
      fill(this.status, "The link is copied. The text is in the link itself.");
    } catch {
      fill(this.status, "The link is in the address bar; copy it from there.");
    }
  }

  private reset(): void {
    for (const editor of this.editors) editor.text = this.example.files[editor.path] ?? "";
  }
}
