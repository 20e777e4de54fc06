// The package gives the same JSON as the command on the corpus.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  type Language,
  ceg,
  check,
  clausewitz,
  decorate,
  effect,
  format,
  gdl,
  init,
} from "modlang";
import { IS_UNOPTIMISED, REPOSITORY } from "../../tools/environment.js";
import { assertAgrees, filesIn } from "./command.js";

await init();

const CORPUS = join(REPOSITORY, "corpus");

const LANGUAGES: Record<string, Language> = {
  "ceg-ops": "ceg",
  clausewitz: "clausewitz",
  decorate: "decorate",
  "effect-expr": "effect",
  "gdl-math": "gdl",
};

/** Whether these reach the limits of the command depends on the stack, which unoptimised code fills sooner. */
const TOO_DEEP = IS_UNOPTIMISED ? ["blocks-too-deep.txt", "mod-cycles"] : [];

/** Each case starts the command once, so the quick run takes every so many. */
const STRIDE = IS_UNOPTIMISED ? 5 : 1;

function cases<Case>(path: string): Case[] {
  const lines = readFileSync(join(CORPUS, path), "utf8").trimEnd().split("\n");
  // A NUL cannot be in an argument.
  return lines
    .filter((line, at) => at % STRIDE === 0 && !line.includes("\\u0000"))
    .map((line) => JSON.parse(line) as Case);
}

for (const [crate, language] of Object.entries(LANGUAGES)) {
  for (const verdict of ["ok", "err"]) {
    const folder = join(CORPUS, crate, verdict);
    const files = filesIn(folder);
    const caseOf = (path: string): string => path.split("/", 1).join();
    const withLua = [...files.keys()].filter((path) => /\.(lua|sdz)$/i.test(path)).map(caseOf);
    const names = [...new Set([...files.keys()].map(caseOf))].filter(
      (name) => !name.endsWith(".snap") && !withLua.includes(name) && !TOO_DEEP.includes(name),
    );
    const mods = names.filter((name) => !files.has(name));
    const loose = names.filter((name) => files.has(name));

    test(`check and format agree on the ${names.length} cases of ${crate}/${verdict}`, () => {
      assert.ok(names.length > 0);
      for (const run of [check, format]) {
        const words = run === check ? ["check"] : ["format", "--check"];
        if (mods.length > 0) {
          assertAgrees(run(files, { paths: mods }), [...words, ...mods], { folder });
        }
        if (loose.length > 0) {
          const reply = run(files, { paths: loose, language });
          assertAgrees(reply, [...words, "--language", language, ...loose], { folder });
        }
      }
    });
  }
}

test("ceg.eval agrees on the conformance cases", () => {
  type Case = { input: string } & Required<
    Pick<ceg.EvalOptions, "type" | "components" | "index" | "damage" | "seed">
  >;
  for (const { input, type, components, index, damage, seed } of cases<Case>(
    "ceg-ops/conformance.jsonl",
  )) {
    const options = { type, components, index, damage, seed };
    const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
    assertAgrees(ceg.eval(input, options), ["ceg", "eval", ...flags, "--", input]);
  }
});

test("effect.eval agrees on the conformance cases", () => {
  type Case = { input: string; vars?: Record<string, number> };
  for (const { input, vars = {} } of cases<Case>("effect-expr/conformance.jsonl")) {
    const flags = Object.entries(vars).map(([name, value]) => `--var=${name}=${value}`);
    assertAgrees(effect.eval(input, { variables: vars }), [
      "effect",
      "eval",
      ...flags,
      "--",
      input,
    ]);
  }
});

test("gdl.eval and gdl.table agree on the conformance cases", () => {
  for (const [dialect, name] of [
    ["xconq", "conformance"],
    ["announced", "conformance-announced"],
  ] as const) {
    for (const { input } of cases<{ input: string }>(`gdl-math/${name}.jsonl`)) {
      assertAgrees(gdl.eval(input, { dialect }), [
        "gdl",
        "eval",
        "--dialect",
        dialect,
        "--",
        input,
      ]);
    }
  }
  for (const { input } of cases<{ input: string }>("gdl-math/conformance-tables.jsonl")) {
    assertAgrees(gdl.table({ "<stdin>": input }, "<stdin>"), ["gdl", "table", "-"], { input });
  }
});

test("decorate.table agrees on the conformance cases", () => {
  // The command takes standard input as EDF hands it over, so there alone a CR is an error.
  const blocks = cases<{ input: string }>("decorate/conformance.jsonl").filter(
    ({ input }) => !input.includes("\r"),
  );
  for (const { input } of blocks) {
    assertAgrees(decorate.table({ "<stdin>": input }, "<stdin>"), ["decorate", "table", "-"], {
      input,
    });
  }
});

test("clausewitz.json and clausewitz.expand agree on the conformance cases", () => {
  type Case = { input: string; game: clausewitz.Game };
  for (const { input, game } of cases<Case>("clausewitz/parse.jsonl")) {
    const reply = clausewitz.json(Buffer.from(input), { name: "<stdin>", game });
    assertAgrees(reply, ["clausewitz", "json", "--duplicate-keys=group", "--game", game, "-"], {
      input,
    });
  }
  for (const { input, game } of cases<Case>("clausewitz/expand.jsonl")) {
    const reply = clausewitz.expand({ "<stdin>": input }, "<stdin>", { game });
    assertAgrees(reply, ["clausewitz", "expand", "--game", game, "-"], { input });
  }
});
