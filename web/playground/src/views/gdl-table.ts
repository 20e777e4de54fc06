// A module's tables, and why a cell has its value.

import type { Diagnostic, Place, gdl } from "modlang";
import { Select } from "../shared/controls.js";
import { type Child, box, button, code, element, fill, hint } from "../shared/dom.js";
import { cutShort } from "../shared/words.js";
import { type Position, grid } from "./gdl-grid.js";
import { DIALECTS, valueText } from "./gdl-value.js";
import type { Draft, View, ViewContext } from "./view.js";

const MOST_WRITES = 50;
const MOST_CHARACTERS = 200;

const DEEDS: Record<gdl.Write["cause"], string> = {
  clause: "writes",
  fill: "fills the table with",
  reset: "has no “add”, and resets the table to",
};

export class GdlTableView implements View {
  readonly root: HTMLElement;
  private readonly output = box("output");
  private readonly name: Select;
  private readonly dialect: Select<gdl.Dialect>;
  private chosen: Position = { row: 1, column: 0 };

  constructor(private readonly context: ViewContext) {
    this.name = new Select("Table", [], context.refresh);
    this.dialect = new Select("Arithmetic", DIALECTS.toReversed(), context.refresh);
    this.root = box("view", box("bar", this.name.root, this.dialect.root), this.output);
  }

  async update({ files, path }: Draft): Promise<Diagnostic[]> {
    const { backend } = this.context;
    const options = { dialect: this.dialect.value };
    const tables = await backend.call("gdlTable", files, path, options);
    const { diagnostics } = await backend.call("check", files, options);
    this.name.offer(Object.keys(tables.result).map((name) => [name, name]));

    const name = this.name.value;
    const table = tables.result[name];
    if (table?.cells[this.chosen.row]?.[this.chosen.column] === undefined) {
      this.chosen = { row: 0, column: 0 };
    }
    const { chosen } = this;
    const row = table?.rows[chosen.row];
    const column = table?.columns[chosen.column];
    if (!table || row === undefined || column === undefined) {
      fill(this.output, hint("This module fills no table."));
      return diagnostics;
    }
    const shown = (value: number): string => tables.dice[name]?.[value] ?? String(value);
    const history = (
      await backend.call("gdlWhy", files, path, { table: name, row, column }, options)
    ).result;

    const hadFocus = this.output.querySelector(".grid")?.contains(document.activeElement);
    const more = cutShort(history.writes.length, MOST_WRITES, "write");
    fill(
      this.output,
      grid(table, shown, chosen, (position) => this.choose(position)),
      element("h3", {}, `Why ${row}, ${column} is ${shown(history.value)}`),
      history.writes.length === 0 && hint("That is the default; nothing wrote to it."),
      element(
        "ol",
        { className: "writes" },
        ...history.writes.slice(0, MOST_WRITES).map((write) => this.item(write, shown)),
      ),
      more && hint(more),
    );
    if (hadFocus) this.output.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
    return diagnostics;
  }

  private choose(position: Position): void {
    this.chosen = position;
    this.context.refresh();
  }

  private item(write: gdl.Write, shown: (value: number) => string): HTMLElement {
    const steps = write.steps.slice(0, MOST_WRITES).map(({ expression, value, definition }) => {
      const worked = code(`${shortened(expression)} = ${shortened(valueText(value))}`);
      return hint(worked, definition && " from ", definition && this.link("line", definition));
    });
    const deed = ` ${DEEDS[write.cause]} ${shown(write.value)}`;
    return element(
      "li",
      {},
      this.link("Line", write),
      deed,
      element("pre", {}, shortened(write.text)),
      ...steps,
    );
  }

  private link(word: string, place: Place): Child {
    return button(`${word} ${place.line}`, () => this.context.reveal(place), "link");
  }
}

function shortened(text: string): string {
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
}
