// What the page can ask of a worker.

import { type Float, ceg, check, clausewitz, decorate, effect, format, gdl, rules } from "modlang";
import { checkMod, fixMod } from "./mods.js";

/** About how many particles a spread is drawn from. */
const SAMPLES = 2000;

/** The particles of many explosions with `count` each, so that every index is as frequent as in the game. */
function cegSpread(text: string, options: ceg.EvalOptions & { count: number }): (Float | null)[][] {
  const explosions = Math.ceil(SAMPLES / options.count);
  const particles = Array.from({ length: explosions }, (_, seed) =>
    ceg.eval(text, { ...options, seed }),
  );
  return particles.flatMap((reply) => reply.result ?? []);
}

export const OPERATIONS = {
  check,
  format,
  rules,
  checkMod,
  fixMod,
  cegExplain: ceg.explain,
  cegSpread,
  clausewitzExpand: clausewitz.expand,
  clausewitzTest: clausewitz.test,
  decorateRun: decorate.run,
  decorateTable: decorate.table,
  decorateThings: decorate.things,
  effectEval: effect.eval,
  effectPlot: effect.plot,
  effectVariables: effect.variables,
  gdlEval: gdl.eval,
  gdlTable: gdl.table,
  gdlWhy: gdl.why,
};
