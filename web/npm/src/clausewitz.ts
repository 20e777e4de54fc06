import { type Files, Host } from "./files.js";
import { request } from "./instance.js";
import type { Reply } from "./reply.js";

export type Game =
  "stellaris" | "eu4" | "eu5" | "hoi4" | "ck2" | "ck3" | "vic2" | "vic3" | "imperator";

export type Json = boolean | number | string | null | Json[] | { [key: string]: Json };

export interface ReadOptions {
  /** The file's name, for the findings. */
  name?: string;
  /** The game, where the save's own header is not to decide. */
  game?: Game;
  /** The member of a zipped save, such as `meta`, in place of the gamestate. */
  member?: string;
  /** The names in a binary save: a hexadecimal id and a name on each line. */
  tokens?: string;
  /** Whether an integer in a binary save that looks like a date becomes one, as by default. */
  guessDates?: boolean;
  /** What becomes of a repeated key. By default, `group` makes a list of its values. */
  duplicateKeys?: "group" | "last" | "key-value-pairs";
  /** Which scalars become numbers and booleans: `all` by default. */
  narrow?: "all" | "unquoted" | "none";
}

export interface ModOptions {
  game?: Game;
  /** The base game's folder. */
  base?: string;
  /** Further mods, in load order. */
  mods?: string[];
}

export interface Expansion extends Reply<Json[]> {
  /** The same as script. */
  text: string;
}

export interface TestRun extends Reply<{ passed: number; failed: number }> {
  /** The account of a test that failed shows each trigger, and the effects that ran. */
  tests: { name: string; passed: boolean; account: string }[];
}

/** `modlang clausewitz json`: a script or a save, which may be zipped or binary, as data. */
export function json(bytes: Uint8Array, options: ReadOptions = {}): Reply<Json> {
  return read(bytes, options);
}

/** `modlang clausewitz get`: only the values at `query`, such as `country/0/name`. `*` is any key. */
export function get(
  bytes: Uint8Array,
  query: string,
  options: ReadOptions = {},
): Reply<Json[] | null> {
  return read(bytes, options, query);
}

/** `modlang clausewitz expand`: the file at `path` as the game sees it. */
export function expand(files: Files, path: string, options: ModOptions = {}): Expansion {
  return request("clausewitzExpand", { ...options, path }, new Host(files));
}

/** `modlang clausewitz test`: runs the tests in the file at `path`. */
export function test(files: Files, path: string, options: ModOptions = {}): TestRun {
  return request("clausewitzTest", { ...options, path }, new Host(files));
}

function read<Answer>(bytes: Uint8Array, options: ReadOptions, query?: string): Answer {
  const { name: path = "<bytes>", ...rest } = options;
  return request("clausewitzRead", { ...rest, path, query }, new Host(new Map([[path, bytes]])));
}
