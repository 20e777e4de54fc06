// An operator string's range and spread.

import type { Diagnostic, Float, ceg } from "modlang";
import { Select, Slider } from "../shared/controls.js";
import { box, code, element, fill, hint, table, withCode } from "../shared/dom.js";
import { counted, cutShort, shownNumber } from "../shared/words.js";
import { histogram } from "./chart.js";
import { type Draft, type View, type ViewContext, mendFirst } from "./view.js";

type Component = ceg.Explanation["components"][number];

const COMPONENT_NAMES = ["x", "y", "z", "w"];
const MOST_STEPS = 100;

/** Beyond this, thousands of particles take too long to work out at every key. */
const SPREAD_CHARACTERS = 1000;

export class CegView implements View {
  readonly root: HTMLElement;
  private readonly output = box("output");
  private readonly type: Select<"float" | "int" | "bool">;
  private readonly particles: Slider;
  private readonly damage: Slider;

  constructor(private readonly context: ViewContext) {
    const { refresh } = context;
    this.type = new Select(
      "Type",
      [
        ["float", "float"],
        ["int", "int"],
        ["bool", "bool"],
      ],
      refresh,
    );
    this.particles = new Slider("Particles", { min: 1, max: 100, step: 1, value: 10 }, refresh);
    this.damage = new Slider(
      "Damage",
      { min: 0, max: 1000, step: 1, value: 100, isOpen: true },
      refresh,
    );
    const head = box("bar", element("h2", {}, "Range and spread"), this.type.root);
    this.root = box(
      "view",
      head,
      box("sliders", this.particles.root, this.damage.root),
      this.output,
    );
  }

  async update({ text }: Draft): Promise<Diagnostic[]> {
    const { backend } = this.context;
    const type = this.type.value;
    const count = this.particles.value;
    const damage = this.damage.value;
    const { result, diagnostics } = await backend.call("cegExplain", text, {
      type,
      index: [0, count - 1],
      damage: [damage, damage],
    });
    if (!result) {
      fill(this.output, mendFirst());
      return diagnostics;
    }
    const isShort = text.length <= SPREAD_CHARACTERS;
    const particles = isShort ? await backend.call("cegSpread", text, { type, count, damage }) : [];
    const { components } = result;
    const sections = components.slice(0, COMPONENT_NAMES.length).map((component, at) => {
      const name = components.length === 1 ? "The value" : (COMPONENT_NAMES[at] ?? "");
      return section(
        name,
        component,
        particles.map((particle) => particle[at] ?? null),
      );
    });
    const more = cutShort(components.length, COMPONENT_NAMES.length, "component");
    fill(
      this.output,
      ...sections,
      more && hint(more),
      ...result.definitions.slice(0, MOST_STEPS).map((named) => hint("where ", code(named))),
      hint(
        isShort
          ? `The bars count ${counted(particles.length, "particle")}. Each rand is from 0 up to 1.`
          : `The spread is drawn only up to ${counted(SPREAD_CHARACTERS, "character")}.`,
      ),
    );
    return diagnostics;
  }
}

function section(name: string, component: Component, values: (Float | null)[]): HTMLElement {
  const finite = values.filter((value) => typeof value === "number");
  const steps = component.steps
    .slice(0, MOST_STEPS)
    .map((step) => [
      code(step.text),
      element("span", {}, ...withCode(step.meaning)),
      rangeText(step.range),
    ]);
  const more = cutShort(component.steps.length, MOST_STEPS, "step");
  return element(
    "section",
    {},
    element("h3", {}, `${name}: ${rangeText(component.range)}`),
    finite.length > 0 && histogram(`The spread of ${name}`, finite),
    element(
      "details",
      {},
      element("summary", {}, code(component.formula)),
      table(["Step", "Does", "Range so far"], steps),
      more && hint(more),
    ),
  );
}

function rangeText({ min, max, may_be_nan }: ceg.Range): string {
  if (min === null || max === null) return "not a number";
  const bounds = min === max ? shownNumber(min) : `${shownNumber(min)} to ${shownNumber(max)}`;
  return may_be_nan ? `${bounds}, or not a number` : bounds;
}
