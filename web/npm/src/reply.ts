/** What `modlang … --json` prints. */
export interface Reply<Result> {
  result: Result;
  diagnostics: Diagnostic[];
}

export type Severity = "error" | "warning" | "note";

/** A number, or the name of one that JSON lacks. */
export type Float = number | "nan" | "inf" | "-inf";

/** Lines and columns count from 1. `start` and `end` count bytes; those of a string are its UTF-8. */
export interface Place {
  file: string | null;
  line: number | null;
  column: number | null;
  start: number;
  end: number;
}

export interface Diagnostic extends Place {
  code: string;
  severity: Severity;
  message: string;
  help: string | null;
  fix: Fix | null;
  related: (Place & { message: string })[];
  /** Only with the option `excerpts`. */
  excerpt?: Excerpt | null;
}

export interface Fix {
  title: string;
  /** Whether it has one plain reading. The others are guesses. */
  safe: boolean;
  edits: { start: number; end: number; replacement: string }[];
}

/** The source around a finding, in three parts that follow each other. */
export interface Excerpt {
  /** The line on which `before` starts. */
  line: number;
  before: string;
  marked: string;
  after: string;
}
