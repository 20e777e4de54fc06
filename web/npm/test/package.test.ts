// The .tgz as a user gets it: installed, type-checked, and run in Node and in Chromium.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { launch, serve } from "../../tools/browser.js";
import { IS_UNOPTIMISED, given } from "../../tools/environment.js";
import { NESTED_TO_THE_LIMITS } from "./nesting.js";

const cwd = mkdtempSync(join(tmpdir(), "modlang-npm-"));
after(() => rmSync(cwd, { recursive: true }));
writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
execSync(`npm install --offline --no-audit --no-fund "${given("MODLANG_PACKAGE")}"`, { cwd });

const installed = (name: string): string =>
  readFileSync(join(cwd, "node_modules/modlang", name), "utf8");

test("the package holds the licences", () => {
  assert.match(installed("LICENSE-MIT"), /Permission is hereby granted/);
  assert.match(installed("LICENSE-APACHE"), /Apache License/);
  assert.match(installed("THIRD-PARTY.txt"), /^==== .*encoding_rs/m);
});

test("the README's example has the right types, and prints what it says", () => {
  const example = /```js\n(.*?)```/s.exec(installed("README.md"))?.[1] ?? "";
  writeFileSync(join(cwd, "example.ts"), example);
  execSync(`tsc --strict --module nodenext --target es2022 example.ts`, { cwd, stdio: "inherit" });
  const promised = [...example.matchAll(/^\/\/ (.*)$/gm)].map(([, line]) => `${line}\n`);
  assert.ok(promised.length > 0);
  assert.equal(
    execFileSync(process.execPath, ["example.js"], { cwd, encoding: "utf8" }),
    promised.join(""),
  );
});

/** The value of `expression` in a worker of Chromium, which has `modlang` with no bundler between. */
async function inBrowser(expression: string): Promise<unknown> {
  buildSync({ entryPoints: [join(import.meta.dirname, "nesting.ts")], outdir: cwd });
  writeFileSync(join(cwd, "index.html"), "<!doctype html>");
  writeFileSync(
    join(cwd, "worker.js"),
    `import * as modlang from "./node_modules/modlang/dist/index.js";
     import { nestedToTheLimits } from "./nesting.js";
     modlang.init().then(() => ${expression}).catch(String).then(postMessage);`,
  );
  const browser = await launch();
  const site = await serve(cwd);
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    return await page.evaluate(`new Promise((resolve, reject) => {
      const worker = new Worker("worker.js", { type: "module" });
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = (event) => reject(new Error(event.message));
    })`);
  } finally {
    await browser.close();
    site.close();
  }
}

test("it works in a browser", async () => {
  const code = await inBrowser('modlang.check({ "a.g": "(define a 1))" }).diagnostics[0].code');
  assert.equal(code, "gdl/extra-close-paren");
});

const skip = IS_UNOPTIMISED && "unoptimised code needs more stack";

test("a worker's stack holds the deepest nesting, and 500 levels of JSON", { skip }, async () => {
  assert.deepEqual(await inBrowser("nestedToTheLimits(modlang, 500)"), NESTED_TO_THE_LIMITS);
});
