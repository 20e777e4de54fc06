import { request } from "./instance.js";
import type { Float, Reply } from "./reply.js";

export interface Options {
  /** How many components the property has. Without it, as many as are written. */
  components?: number;
  type?: "float" | "int" | "bool";
  /** The explosion's direction. */
  direction?: [number, number, number];
  seed?: number;
}

export interface EvalOptions extends Options {
  /** The first particle's index; each further one's is one more. */
  index?: number;
  damage?: number;
  /** How many particles to work out. */
  count?: number;
}

export interface ExplainOptions extends Options {
  /** The first and the last index. */
  index?: [number, number];
  /** The least and the greatest damage. */
  damage?: [number, number];
}

export interface Range {
  min: Float | null;
  max: Float | null;
  may_be_nan: boolean;
}

export interface Step {
  text: string;
  meaning: string;
  value: Float;
  range: Range;
  slots: Record<string, Float>;
}

export interface Explanation {
  components: { steps: Step[]; formula: string; value: Float; range: Range }[];
  definitions: string[];
}

/** `modlang ceg eval`: each particle's components. One that the string does not write is null. */
function evaluate(text: string, options: EvalOptions = {}): Reply<(Float | null)[][] | null> {
  return request("cegEval", { ...options, text });
}
export { evaluate as eval };

/** `modlang ceg explain`: what each step does, and the values that the string can give. */
export function explain(text: string, options: ExplainOptions = {}): Reply<Explanation | null> {
  return request("cegExplain", { ...options, text });
}
