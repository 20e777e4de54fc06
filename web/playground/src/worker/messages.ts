// What the page and its workers say to each other.

import type { OPERATIONS } from "./operations.js";

export type Operations = typeof OPERATIONS;

export interface Call {
  id: number;
  wasm: WebAssembly.Module;
  operation: keyof Operations;
  arguments: unknown[];
}

export interface Progress {
  read: number;
  total: number;
}

export type Answer =
  | { kind: "done"; id: number; value: unknown }
  | { kind: "refused"; id: number; message: string }
  | { kind: "crashed"; message: string }
  | ({ kind: "progress" } & Progress);

export function answer(message: Answer): void {
  postMessage(message);
}
