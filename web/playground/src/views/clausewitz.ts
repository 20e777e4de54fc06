// A Paradox file as the game sees it, and the mod's tests.

import type { Diagnostic, clausewitz } from "modlang";
import { Select } from "../shared/controls.js";
import { box, element, fill, hint } from "../shared/dom.js";
import { GAME_CHOICES } from "../shared/games.js";
import { cutShort } from "../shared/words.js";
import type { Draft, View, ViewContext } from "./view.js";

const MOST_CHARACTERS = 50_000;
const MOST_TESTS = 100;

export class ClausewitzView implements View {
  readonly root: HTMLElement;
  private readonly output = box("output");
  private readonly game: Select<clausewitz.Game>;

  constructor(private readonly context: ViewContext) {
    this.game = new Select("Game", GAME_CHOICES, context.refresh);
    this.root = box("view", box("bar", element("h2", {}, "Expanded"), this.game.root), this.output);
  }

  async update({ files, path }: Draft): Promise<Diagnostic[]> {
    const { backend } = this.context;
    const options = { game: this.game.value };
    const testFile = Object.keys(files).find((own) => own.startsWith("tests/")) ?? path;
    const checked = await backend.call("check", files, options);
    const { text } = await backend.call("clausewitzExpand", files, path, options);
    const run = await backend.call("clausewitzTest", files, testFile, options);

    const moreText = cutShort(text.length, MOST_CHARACTERS, "character");
    const moreTests = cutShort(run.tests.length, MOST_TESTS, "test");
    fill(
      this.output,
      element("pre", { className: "expansion" }, text.slice(0, MOST_CHARACTERS)),
      moreText && hint(moreText),
      element("h3", {}, `Tests: ${run.result.passed} passed, ${run.result.failed} failed`),
      element("ul", { className: "tests" }, ...run.tests.slice(0, MOST_TESTS).map(verdict)),
      moreTests && hint(moreTests),
    );
    // A failed test is shown above, and `check` has said what is wrong in the other files.
    const ofTests = run.diagnostics.filter(
      (own) =>
        own.file === testFile &&
        own.severity === "error" &&
        own.code !== "clausewitz/test-failed" &&
        !checked.diagnostics.some(({ file, start }) => file === own.file && start === own.start),
    );
    return [...checked.diagnostics, ...ofTests];
  }
}

function verdict({ name, passed, account }: clausewitz.TestRun["tests"][number]): HTMLElement {
  return element(
    "li",
    { className: passed ? "passed" : "error" },
    element("span", { className: "severity" }, passed ? "passed" : "failed"),
    ` ${name}`,
    !passed && element("pre", {}, account.slice(0, MOST_CHARACTERS)),
  );
}
