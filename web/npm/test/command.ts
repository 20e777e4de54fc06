// The `modlang` command, which the package must agree with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { Content, Reply } from "modlang";
import { given } from "../../tools/environment.js";

export interface Invocation {
  folder?: string;
  input?: string;
}

/** Fails unless `modlang --json …` prints the result and the findings of `reply`. */
export function assertAgrees(reply: Reply<unknown>, words: string[], how: Invocation = {}): void {
  const options = { cwd: how.folder, input: how.input, maxBuffer: 1 << 30 };
  const { stdout, stderr, error } = spawnSync(given("MODLANG"), ["--json", ...words], options);
  assert.ifError(error);
  assert.ok(stdout.length > 0, `modlang ${words.join(" ")}: ${stderr.toString()}`);
  const { result, diagnostics } = reply;
  // A folder that a `modlang.toml` names is shown by its whole path, which starts elsewhere on disk.
  const printed = how.folder
    ? stdout.toString().replaceAll(realpathSync(how.folder), "")
    : stdout.toString();
  assert.deepEqual({ result, diagnostics }, JSON.parse(printed));
}

/** Everything under `folder`, to be read when it is asked for. */
export function filesIn(folder: string): Map<string, Content> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(
    paths.map((path) => [relative(folder, path).replaceAll(sep, "/"), () => readFileSync(path)]),
  );
}
