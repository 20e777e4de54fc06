import { request } from "./instance.js";
import type { Float, Reply } from "./reply.js";

export interface Options {
  /** The values of params and of the game's variables. Unless they are set, `u` is 1 and the others 0. */
  variables?: Record<string, number>;
  /** Whether to read past faults, with a warning. */
  lenient?: boolean;
  /** Where the draws of `rpick` start. */
  seed?: number;
}

export interface Plot {
  series: { name: string; points: [Float, Float][] }[];
}

/** One of the game's variables or, with no summary and no default, a param. */
export interface Variable {
  name: string;
  summary: string | null;
  default: number | null;
}

/** `modlang effect eval`. */
function evaluate(text: string, options: Options = {}): Reply<Float | null> {
  return request("effectEval", { ...options, text });
}
export { evaluate as eval };

/** `modlang effect plot`: the value by `t + l`, as `t` runs from 0 to 1 in each loop. */
export function plot(text: string, options: Options & { loops?: number } = {}): Reply<Plot | null> {
  return request("effectPlot", { ...options, text });
}

/** The variables that an expression reads. */
export function variables(text: string): Reply<Variable[]> {
  return request("effectVariables", { text });
}
