// What the corpus does not reach: the other commands, fixes, and how calls fail.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { strFromU8, strToU8, zipSync } from "fflate";
import * as modlang from "modlang";
import { IS_UNOPTIMISED, NEEDS_REAL, REAL, REPOSITORY } from "../../tools/environment.js";
import { assertAgrees, filesIn } from "./command.js";

const { ceg, check, clausewitz, decorate, effect, fix, format, gdl } = modlang;

assert.throws(() => gdl.eval("1"), /await init\(\)/);
await modlang.init();

const folder = join(REPOSITORY, "examples");
const examples = filesIn(folder);

function assertAgreesOnExamples(reply: modlang.Reply<unknown>, line: string): void {
  assert.ok(reply.result);
  assertAgrees(reply, line.split(" "), { folder });
}

test("the commands that explain agree with the command line", () => {
  const module = "gdl/hamlet.g";
  const cell = { table: "unit-storage-x", row: "village", column: "food" };
  const tests = "clausewitz/tests/festival.txt";
  const building = "clausewitz/common/buildings/festival_buildings.txt";
  const things = "decorate/monsters.edf";
  const lines: [modlang.Reply<unknown>, string][] = [
    [modlang.rules(), "explain"],
    [
      ceg.explain("3r5i2,d1", { index: [1, 4], damage: [2, 9] }),
      "ceg explain 3r5i2,d1 --index 1..4 --damage 2..9",
    ],
    [
      effect.plot("t*a+l", { variables: { a: 3 }, loops: 2 }),
      "effect plot t*a+l --var a=3 --loops 2",
    ],
    [
      gdl.why(examples, module, cell, { variants: { lean: 1 } }),
      `gdl why ${module} unit-storage-x village food --variant lean=true`,
    ],
    [clausewitz.test(examples, tests), `clausewitz test ${tests}`],
    [clausewitz.expand(examples, building), `clausewitz expand ${building}`],
    [
      decorate.table(examples, things, { thing: "Sentry" }),
      `decorate table ${things} --thing Sentry`,
    ],
    [
      decorate.run(examples, things, { thing: "Sentry", label: "Missile", fast: true, seed: 3 }),
      `decorate run ${things} --thing Sentry --label Missile --fast --seed 3`,
    ],
  ];
  lines.forEach(([reply, line]) => assertAgreesOnExamples(reply, line));
});

test("a real zipped save is queried as by the command", NEEDS_REAL, () => {
  const name = join(REAL, "clausewitz/saves/stellaris-3.6.1-2565.06.02.sav");
  const reply = clausewitz.get(readFileSync(name), "date", { name, member: "meta" });
  assert.deepEqual(reply.result, ["2565.06.02"]);
  assertAgrees(reply, ["clausewitz", "get", name, "date", "--member", "meta"]);
});

const skip = NEEDS_REAL.skip || (IS_UNOPTIMISED && "unoptimised code is too slow for it");

// Its loops are inline scripts that include themselves, far more than 128 levels deep.
test("Stellaris Evolved has the findings that the command gives", { skip }, () => {
  const folder = join(REAL, "clausewitz/stellaris-evolved");
  assertAgrees(check(filesIn(folder)), ["check"], { folder });
});

test("a binary save takes its names from the tokens", () => {
  const save = Uint8Array.of(...strToU8("EU4bin"), 0x82, 0x2d, 0x01, 0x00, 0x0c, 0x00, 7, 0, 0, 0);
  assert.deepEqual(clausewitz.json(save, { tokens: "0x2d82 stability\n" }).result, {
    stability: 7,
  });
});

test("repeated keys and scalars take the shape that is asked for", () => {
  const text = strToU8("a = 1 a = 2");
  assert.deepEqual(clausewitz.json(text).result, { a: [1, 2] });
  assert.deepEqual(clausewitz.json(text, { duplicateKeys: "last", narrow: "none" }).result, {
    a: "2",
  });
  assert.deepEqual(clausewitz.get(text, "a[1]").result, [2]);
});

test("fix and format hand back the files that change, also from a zip", () => {
  const mod = { "events/a.txt": strToU8("a={b => 1}\n"), "events/b.txt": strToU8("c = 1\n") };
  const texts = (files: Map<string, Uint8Array>): string[][] =>
    [...files].map(([path, bytes]) => [path, strFromU8(bytes)]);
  assert.deepEqual(texts(format({ ...mod, "events/a.txt": "a={b=1}" }).files), [
    ["events/a.txt", "a = { b = 1 }\n"],
  ]);
  const fixed = fix({ "mod.zip": zipSync(mod) }, { paths: ["mod.zip"], unsafeFixes: true });
  assert.equal(fixed.fixes, 1);
  assert.deepEqual(texts(fixed.files), [["mod.zip/events/a.txt", "a={b >= 1}\n"]]);
});

test("only the files that are needed are read, with progress", () => {
  const steps: number[][] = [];
  const files = {
    "events/a.txt": () => "a = 1",
    "events/b.txt": "b = 1",
    "gfx/big.dds": () => assert.fail(),
  };
  const reply = check(files, { onProgress: (...step) => steps.push(step) });
  assert.deepEqual(reply.diagnostics, []);
  assert.deepEqual(steps, [
    [1, 2],
    [2, 2],
  ]);
});

test("an excerpt is decoded as the game decodes it", () => {
  const bytes = Buffer.from("# caf\xe9\r\na = { b => 1 }\r\n", "latin1");
  const [finding] = check({ "events/a.txt": bytes }, { game: "eu4", excerpts: true }).diagnostics;
  assert.deepEqual(finding?.excerpt, {
    line: 1,
    before: "# café\na = { b ",
    marked: "=>",
    after: " 1 }\n",
  });
});

test("Lua that is not run is remarked on", () => {
  assert.match(
    check({ "effects/a.lua": "return {}" }).remarks.join(),
    /1 Lua file could not be checked/,
  );
});

test("a file that cannot be read is a finding", () => {
  const [finding] = check({ "a.g": () => assert.fail("the disk is gone") }).diagnostics;
  assert.equal(finding?.message, "this cannot be read: the disk is gone");
});

test("a call that cannot be met says why", () => {
  const calls: [() => unknown, RegExp][] = [
    [() => check({}, { game: "chess" as "eu4" }), /`chess` is not a game/],
    [() => check({}, { gmae: "eu4" } as object), /unknown field `gmae`/],
    [() => check([] as never), /a Map or an object/],
    [() => check({}, { base: "game" }), /cannot read game/],
    [() => gdl.table(examples, "gdl/hamlet.g", { names: ["damgae"] }), /did you mean `damage`/],
    [() => ceg.eval("1", { count: 2_000_000 }), /at most 1000000 particles/],
    [() => ceg.explain("1", { index: [2, 1] }), /must not be above/],
  ];
  calls.forEach(([call, message]) => assert.throws(call, { name: "UsageError", message }));
});
