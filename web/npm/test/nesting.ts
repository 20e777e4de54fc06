// Inputs that nest as deep as docs/limits.md allows, for Node and for a browser's worker.

import type * as Modlang from "modlang";

export const NESTED_TO_THE_LIMITS = {
  json: [],
  format: [],
  expansion: [],
  selfInclusion: ["a limit"],
  run: ["blocks, calls and events nest deeper than the limit of 200", "the test `line 1` failed"],
  effect: [],
  gdl: [],
  evaluation: ["evaluation nests deeper than the limit of 256"],
  decorate: [],
};

/** The errors that each input gives. JSON takes the most of the engine's own stack, which a worker has less of. */
export function nestedToTheLimits(
  modlang: typeof Modlang,
  jsonDepth: number,
): Record<string, string[]> {
  const nested = (open: string, close: string, depth: number): string =>
    open.repeat(depth) + "1" + close.repeat(depth);
  const script = (depth: number): Record<string, string> => ({
    "events/a.txt": nested("a={", "}", depth),
  });
  const endless = {
    "events/a.txt":
      "namespace = a country_event = { id = a.1 immediate = { country_event = { id = a.1 } } }",
    "tests/a.txt":
      "test = { world = { country:a = { } } scope = country:a event = a.1 expect = { fired = yes } }",
  };
  const replies: Record<string, Modlang.Reply<unknown>> = {
    json: modlang.clausewitz.json(new TextEncoder().encode(nested("a={", "}", jsonDepth))),
    format: modlang.format(script(1024)),
    expansion: modlang.check(script(399)),
    run: modlang.clausewitz.test(endless, "tests/a.txt", { game: "stellaris" }),
    effect: modlang.effect.eval(nested("(", ")", 128)),
    gdl: modlang.gdl.eval(nested("(+ 1 ", ")", 128)),
    evaluation: modlang.gdl.eval("(define a '(+ 1 a)) (+ 1 a)"),
    decorate: modlang.decorate.table(
      { "a.dec": `Spawn:\nPOSS A 1 A_SetTics${nested("(", ")", 64)}\nstop` },
      "a.dec",
    ),
  };
  const errors = ({ diagnostics }: Modlang.Reply<unknown>): string[] =>
    diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message);
  // It ends at the command's limit or at the stack's, whichever comes first.
  const including = "inline_script = again";
  const again = {
    "events/a.txt": `a = { ${including} }`,
    "common/inline_scripts/again.txt": including,
  };
  const selfInclusion = errors(modlang.check(again, { game: "stellaris" })).map((message) =>
    /limit|itself/.test(message) ? "a limit" : message,
  );
  const all = Object.fromEntries(
    Object.entries(replies).map(([name, reply]) => [name, errors(reply)]),
  );
  return { ...all, selfInclusion };
}
