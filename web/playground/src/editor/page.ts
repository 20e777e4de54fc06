// "Try a language": the choice of example. Each keeps its text while another is shown.

import { tabs } from "../shared/controls.js";
import { box, element, fill } from "../shared/dom.js";
import { Backend } from "../worker/backend.js";
import { EXAMPLES } from "./examples.js";
import { fromLink } from "./link.js";
import { Workbench } from "./workbench.js";

export class EditorPage {
  private readonly choices = box("languages");
  private readonly problem = element("p", { className: "problem", role: "alert" });
  private readonly slot = box("");
  readonly root = element("div", { id: "editor-page" }, this.choices, this.problem, this.slot);
  private readonly backend = new Backend({ seconds: 20 });
  private readonly workbenches: Workbench[] = [];

  constructor() {
    this.showChoices(0);
  }

  openLink(hash: string): void {
    const shared = fromLink(hash);
    const index = EXAMPLES.findIndex((example) => example.id === shared?.example);
    const example = EXAMPLES[index];
    if (!example) return fill(this.problem, "This link is damaged; perhaps its end was cut off.");
    this.workbenches[index] = new Workbench(example, this.backend, shared?.texts);
    this.showChoices(index);
  }

  private showChoices(chosen: number): void {
    const titles = EXAMPLES.map((example) => example.title);
    fill(
      this.choices,
      tabs("Language", titles, chosen, (index) => this.show(index)),
    );
    this.show(chosen);
  }

  private show(index: number): void {
    const example = EXAMPLES[index];
    if (!example) return;
    fill(this.problem);
    fill(this.slot, (this.workbenches[index] ??= new Workbench(example, this.backend)).root);
  }
}
