// Times reading saves, beside the jomini package: `npm run bench -- SAVE...`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { unzipSync } from "fflate";
import { Jomini } from "jomini";
import { clausewitz, init } from "modlang";

const ROUNDS = 5;

/** The gamestate. Unpacking is left out of the times, since jomini does not do it. */
function gamestateOf(file: Uint8Array): Uint8Array {
  if (!Buffer.from(file.subarray(0, 2)).equals(Buffer.from("PK"))) return file;
  return Object.values(unzipSync(file)).reduce((a, b) => (b.length > a.length ? b : a));
}

/** The median processor time of each. They take turns, so that a busy moment hits all alike. */
function milliseconds(contenders: Record<string, () => unknown>): Record<string, number> {
  const timed = Object.entries(contenders).map(([name, run]) => ({
    name,
    run,
    times: [] as number[],
  }));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { run, times } of timed) {
      // Otherwise each pays for collecting the garbage of the one before.
      globalThis.gc?.();
      const start = process.cpuUsage();
      run();
      const { user, system } = process.cpuUsage(start);
      // The first round waits for the compiler.
      if (round > 0) times.push((user + system) / 1000);
    }
  }
  const median = (times: number[]): number =>
    Math.round(times.sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN);
  return Object.fromEntries(timed.map(({ name, times }) => [name, median(times)]));
}

const paths = process.argv.slice(2);
if (paths.length === 0) throw new Error("name some text saves, plain or zipped");
await init();
const jomini = await Jomini.initialize();

for (const path of paths) {
  // npm runs this in its own folder.
  const save = gamestateOf(readFileSync(resolve(process.env.INIT_CWD ?? ".", path)));
  const isEu4 = Buffer.from(save.subarray(0, 3)).toString() === "EU4";
  const options = { encoding: isEu4 ? "windows1252" : "utf8" } as const;
  const ours = (): unknown => clausewitz.json(save).result;
  const theirs = (): unknown =>
    JSON.parse(jomini.parseText(save, options, (query) => query.json()));
  assert.deepEqual(Object.keys(ours() as object), Object.keys(theirs() as object));

  console.log(
    `${basename(path)}, ${(save.length / 1e6).toFixed(1)} MB; milliseconds of processor time:`,
  );
  console.table(
    milliseconds({
      "all of it: modlang": ours,
      "all of it: jomini, through JSON": theirs,
      "all of it: jomini, as objects": () => jomini.parseText(save, options),
      "one value: modlang": () => clausewitz.get(save, "date"),
      "one value: jomini": () =>
        jomini.parseText(save, options, (query): unknown => query.at("/date")),
    }),
  );
}
