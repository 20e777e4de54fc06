// What the builds and the tests are given.

import { existsSync } from "node:fs";
import { join } from "node:path";

export const REPOSITORY = join(import.meta.dirname, "../..");

/** Real mods and saves, which belong to others and so lie outside the repository. */
export const REAL = join(REPOSITORY, "../shared/real");

/** The options of a test that needs them. */
export const NEEDS_REAL = { skip: !existsSync(REAL) && "the real mods are not here" };

/** A path that `cargo xtask dist NAME --test` hands to the tests. */
export function given(variable: string): string {
  const path = process.env[variable];
  if (!path) throw new Error(`${variable} is not set; use \`cargo xtask dist NAME --test\``);
  return path;
}

/** Whether the WebAssembly was built with `--debug`. */
export const IS_UNOPTIMISED = process.env.MODLANG_DEBUG === "true";
