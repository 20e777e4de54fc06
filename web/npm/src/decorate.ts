import { type Files, Host } from "./files.js";
import { request } from "./instance.js";
import type { Reply } from "./reply.js";

export interface Options {
  /** The thing, weapon or actor. Without it, the file's only one. */
  thing?: string;
  /** The dialect of a bare state block: `eternity`, unless the file's name says otherwise. */
  dialect?: "eternity" | "zdoom";
  /** Eternity's `base` folder, the engine's own pk3, or a game's WAD. */
  base?: string;
  /** The mods that this one builds on, in load order. */
  mods?: string[];
}

export interface RunOptions extends Options {
  /** Where to start. Without it, at Spawn, or a weapon's Ready, or else the first label. */
  label?: string;
  /** How long to play. Without it, until the thing is removed, rests or repeats. */
  tics?: number;
  /** Whether frames flagged `fast` take half as long. */
  fast?: boolean;
  seed?: number;
}

export interface State {
  sprite: string | null;
  frame: string;
  /** A number, the bounds of ZDoom's `random`, or an expression. */
  tics: number | [number, number] | string;
  bright: boolean;
  fast: boolean;
  offset: [number, number];
  interpolate: boolean;
  action: string | null;
  args: string[];
  next: number | null;
  slow?: true;
  canraise?: true;
  nodelay?: true;
}

export interface Table {
  states: State[];
  labels: Record<string, number>;
  removed: string[];
  outside_gotos: { state: number; label: string; offset: number }[];
}

export interface Tic {
  tic: number;
  sprite: string | null;
  frame: string;
  bright: boolean;
  /** The state, as a `goto` would name it. */
  state: string | null;
  /** The actions that ran as the tic began. */
  actions: string[];
  offset?: [number, number];
  glides_from?: [number, number];
}

export interface Timeline extends Reply<Tic[] | null> {
  /** How long it lasts and how it ends, in a sentence. */
  summary?: string;
}

export interface Thing {
  name: string;
  labels: string[];
  /** The label at which `run` starts by default. */
  start: string;
}

/** `modlang decorate table`: the states of a thing in the file at `path`, or of a bare block. */
export function table(files: Files, path: string, options: Options = {}): Reply<Table | null> {
  return request("decorateTable", { ...options, path }, new Host(files));
}

/** `modlang decorate run`: what is shown in each tic. */
export function run(files: Files, path: string, options: RunOptions = {}): Timeline {
  return request("decorateRun", { ...options, path }, new Host(files));
}

/** The things with states in the file at `path`. */
export function things(files: Files, path: string, options: Options = {}): Reply<Thing[]> {
  return request("decorateThings", { ...options, path }, new Host(files));
}
