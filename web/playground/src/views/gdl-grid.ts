// A GDL table whose cells can be chosen, by mouse or with the arrow keys.

import type { gdl } from "modlang";
import { box, button, element, hint } from "../shared/dom.js";
import { cutShort } from "../shared/words.js";

export interface Position {
  row: number;
  column: number;
}

const MOST_ROWS = 60;
const MOST_COLUMNS = 40;

const ARROWS: Record<string, Position> = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

export function grid(
  table: gdl.Table,
  shown: (value: number) => string,
  chosen: Position,
  onchoose: (position: Position) => void,
): HTMLElement {
  const columns = table.columns.slice(0, MOST_COLUMNS);
  const cell = (value: number, row: number, column: number): HTMLButtonElement => {
    const own = button(shown(value), () => onchoose({ row, column }));
    const isChosen = row === chosen.row && column === chosen.column;
    own.ariaPressed = String(isChosen);
    own.ariaLabel = `${table.rows[row]}, ${columns[column]}: ${shown(value)}`;
    own.tabIndex = isChosen ? 0 : -1;
    own.onkeydown = (event) => {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      const next = cells[row + step.row]?.[column + step.column];
      next?.focus();
      next?.click();
    };
    return own;
  };
  const cells = table.cells
    .slice(0, MOST_ROWS)
    .map((values, row) =>
      values.slice(0, MOST_COLUMNS).map((value, column) => cell(value, row, column)),
    );

  const head = element(
    "tr",
    {},
    element("td"),
    ...columns.map((name) => element("th", { scope: "col" }, name)),
  );
  const rows = cells.map((own, row) => {
    const name = element("th", { scope: "row" }, table.rows[row]);
    return element("tr", {}, name, ...own.map((content) => element("td", {}, content)));
  });
  const notes = [
    cutShort(table.rows.length, MOST_ROWS, "row"),
    cutShort(table.columns.length, MOST_COLUMNS, "column"),
  ];
  const whole = element(
    "table",
    { className: "grid" },
    element("thead", {}, head),
    element("tbody", {}, ...rows),
  );
  return box("", box("scrolls", whole), ...notes.map((note) => note && hint(note)));
}
