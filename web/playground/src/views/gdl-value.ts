// The value of some GDL forms.

import type { Diagnostic, gdl } from "modlang";
import { type Choices, Select } from "../shared/controls.js";
import { box, element, fill, hint } from "../shared/dom.js";
import { cutShort } from "../shared/words.js";
import { type Draft, type View, type ViewContext, mendFirst } from "./view.js";

export const DIALECTS: Choices<gdl.Dialect> = [
  ["announced", "As announced"],
  ["xconq", "As Xconq 7.5 does it"],
];

const MOST_CHARACTERS = 5000;

export class GdlValueView implements View {
  readonly root: HTMLElement;
  private readonly output = box("output");
  private readonly dialect: Select<gdl.Dialect>;

  constructor(private readonly context: ViewContext) {
    this.dialect = new Select("Arithmetic", DIALECTS, context.refresh);
    this.root = box("view", box("bar", element("h2", {}, "Value"), this.dialect.root), this.output);
  }

  async update({ text }: Draft): Promise<Diagnostic[]> {
    const options = { dialect: this.dialect.value };
    const { result, diagnostics } = await this.context.backend.call("gdlEval", text, options);
    if (result === null) {
      fill(
        this.output,
        diagnostics.length > 0 ? mendFirst() : hint("Write a form to see its value."),
      );
      return diagnostics;
    }
    const value = valueText(result);
    const more = cutShort(value.length, MOST_CHARACTERS, "character");
    const shown = element("pre", { className: "value" }, value.slice(0, MOST_CHARACTERS));
    fill(this.output, shown, more && hint(more));
    return diagnostics;
  }
}

/** A value as GDL writes it. */
export function valueText(value: gdl.Value): string {
  if (Array.isArray(value)) return `(${value.map(valueText).join(" ")})`;
  if (typeof value === "number") return String(value);
  return value.startsWith("str:")
    ? JSON.stringify(value.slice("str:".length))
    : value.replace(/^sym:/, "");
}
