import { type Files, Host } from "./files.js";
import { request } from "./instance.js";
import type { Place, Reply } from "./reply.js";

export type Dialect = "announced" | "xconq";

/** An integer, a list, or a string such as `"str:text"`, `"sym:name"` or `"unit:0"`. */
export type Value = number | string | Value[];

export interface ModuleOptions {
  /** `xconq` by default. */
  dialect?: Dialect;
  /** The settings of the module's variants; `true` is 1. */
  variants?: Record<string, number>;
  /** Further folders to search for modules. */
  libraries?: string[];
}

export interface Table {
  rows: string[];
  columns: string[];
  cells: number[][];
}

export interface Tables extends Reply<Record<string, Table>> {
  /** For each table, how the values that stand for dice are written, such as `2d6+1`. */
  dice: Record<string, Record<number, string>>;
}

export interface Cell {
  table: string;
  row: string;
  column: string;
}

export interface Write extends Place {
  cause: "clause" | "fill" | "reset";
  text: string;
  value: number;
  steps: { expression: string; value: Value; definition: Place | null }[];
}

export interface History {
  value: number;
  default: number;
  writes: Write[];
}

/** `modlang gdl eval`: the value of the last form, in the `announced` dialect by default. */
function evaluate(text: string, options: { dialect?: Dialect } = {}): Reply<Value | null> {
  return request("gdlEval", { ...options, text });
}
export { evaluate as eval };

/** `modlang gdl table`: the tables with these `names`, or else each that the module at `path` fills. */
export function table(
  files: Files,
  path: string,
  options: ModuleOptions & { names?: string[] } = {},
): Tables {
  const { names, ...rest } = options;
  return request("gdlTable", { module: { ...rest, path }, names }, new Host(files));
}

/** `modlang gdl why`: everything that wrote to one cell. */
export function why(
  files: Files,
  path: string,
  cell: Cell,
  options: ModuleOptions = {},
): Reply<History> {
  return request("gdlWhy", { ...cell, module: { ...options, path } }, new Host(files));
}
