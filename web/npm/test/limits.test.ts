// WebAssembly has its own stack and memory.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import * as modlang from "modlang";
import { IS_UNOPTIMISED } from "../../tools/environment.js";
import { NESTED_TO_THE_LIMITS, nestedToTheLimits } from "./nesting.js";

// Unoptimised code takes far more of the engine's own stack than what users get.
if (IS_UNOPTIMISED) setFlagsFromString("--stack-size=4000");
await modlang.init();

test("the stack holds the deepest nesting that is allowed", () => {
  assert.deepEqual(nestedToTheLimits(modlang, 1024), NESTED_TO_THE_LIMITS);
});

test("a call that is cut short leaves a working instance", () => {
  const onProgress = (): never => assert.fail("enough");
  assert.throws(() => modlang.check({ "a.g": "1" }, { onProgress }), {
    name: "CrashError",
    message: /enough/,
  });
  assert.equal(modlang.check({ "a.g": "(define a 1)" }).result.files, 1);
});

test("running out of memory gives a message, and the next call works", () => {
  const script = `
    import { clausewitz, gdl, init } from "modlang";
    await init();
    try { clausewitz.json(new Uint8Array(100 << 20)); } catch (problem) { console.log(String(problem)); }
    console.log(gdl.eval("(+ 1 2)").result);`;
  const flags = ["--wasm-max-mem-pages=1024", "--input-type=module", "--eval", script];
  const { stdout } = spawnSync(process.execPath, flags, { encoding: "utf8" });
  assert.match(stdout, /^CrashError: this needs more memory.*\n3\n$/);
});
