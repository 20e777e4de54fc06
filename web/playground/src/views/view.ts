import type { Diagnostic, Place } from "modlang";
import { hint } from "../shared/dom.js";
import type { Backend } from "../worker/backend.js";

/** The example's files as they are now, and the one that is open. */
export interface Draft {
  files: Record<string, string>;
  path: string;
  text: string;
}

export interface ViewContext {
  backend: Backend;
  /** Asks for another update, as when a control has changed. */
  refresh: () => void;
  /** Selects a place in the editor. */
  reveal: (place: Place) => void;
}

/** Shows what the text of one language does. */
export interface View {
  root: HTMLElement;
  /** Shows `draft`, and gives its findings. */
  update(draft: Draft): Promise<Diagnostic[]>;
}

export function mendFirst(): HTMLElement {
  return hint("Mend the errors to see what this does.");
}
