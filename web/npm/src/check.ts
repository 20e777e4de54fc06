import type { Game } from "./clausewitz.js";
import { type Files, Host } from "./files.js";
import type { Dialect } from "./gdl.js";
import { request } from "./instance.js";
import type { Reply } from "./reply.js";

export type Language = "ceg" | "clausewitz" | "decorate" | "effect" | "gdl";

/** Which files to work on. Every path in the options is one among the files. */
export interface Targets {
  /** Files, folders or packed mods. Without it, everything. */
  paths?: string[];
  /** The language of the files, whatever their names. */
  language?: Language;
  game?: Game;
  /** Whether to read no `modlang.toml`. */
  isolated?: boolean;
  /** Called as each of the files to work on is read. */
  onProgress?: (read: number, total: number) => void;
}

export interface CheckOptions extends Targets {
  /** The base game's folder. */
  base?: string;
  /** The mods that this one depends on, in load order. */
  mods?: string[];
  /** Further folders to search for GDL modules. */
  libraries?: string[];
  /** The folder of the logs in which a Paradox game lists its triggers and effects. */
  scriptDocs?: string;
  /** The folder of CWTools' `.cwt` files. */
  schemas?: string;
  dialect?: Dialect;
  port?: "zdoom" | "gzdoom" | "zandronum";
  /** The only rules to report: codes or prefixes. */
  select?: string[];
  ignore?: string[];
  /** Whether each finding brings the source around it. */
  excerpts?: boolean;
}

export interface Checked {
  files: number;
  /** What each mod was taken for. */
  mods: { root: string; language: Language; game: Game | null }[];
}

export interface Remarks {
  /** What the command says on standard error, such as what could not be checked. */
  remarks: string[];
}

export interface Report extends Reply<Checked>, Remarks {
  /** How many of the files are Lua, which is not run. */
  unchecked: number;
}

export interface Rewritten {
  /** The new bytes of each file that changed. */
  files: Map<string, Uint8Array>;
}

/** `modlang check`. The findings include notes. */
export function check(files: Files, options: CheckOptions = {}): Report {
  const { onProgress, ...rest } = options;
  return request("check", rest, new Host(files, onProgress));
}

/** `modlang check --fix`. The findings are those that are left, and `fixes` counts the others. */
export function fix(
  files: Files,
  options: CheckOptions & { unsafeFixes?: boolean } = {},
): Report & Rewritten & { fixes: number } {
  return rewrite("fix", files, options);
}

/** `modlang format`, for Paradox script and DECORATE states. A file with syntax errors is left alone. */
export function format(
  files: Files,
  options: Targets & { lineWidth?: number } = {},
): Reply<{ files: number; changed: string[] }> & Remarks & Rewritten {
  return rewrite("format", files, options);
}

function rewrite<Answer>(name: string, files: Files, options: Targets): Answer & Rewritten {
  const { onProgress, ...rest } = options;
  const host = new Host(files, onProgress);
  return { ...request<Answer>(name, rest, host), files: host.written };
}
