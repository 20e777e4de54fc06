// An expression's curve, with its variables as sliders.

import type { Diagnostic, Float, effect } from "modlang";
import { Slider, type SliderRange } from "../shared/controls.js";
import { box, element, fill, hint } from "../shared/dom.js";
import { cutShort, shownNumber } from "../shared/words.js";
import { type Point, curve } from "./chart.js";
import { type Draft, type View, type ViewContext, mendFirst } from "./view.js";

/** These run along the curve, so they have no sliders of their own. */
const TIMES = ["t", "it"];

const MOST_SLIDERS = 24;
const PARAM: SliderRange = { min: 0, max: 10, step: 0.01, value: 3, isOpen: true };

export class EffectView implements View {
  readonly root: HTMLElement;
  private readonly output = box("output");
  private readonly sliderSlot = box("sliders");
  private readonly time: Slider;
  /** A slider keeps its value while its name is retyped. */
  private readonly sliders = new Map<string, Slider>();
  private shownNames: string | undefined;

  constructor(private readonly context: ViewContext) {
    this.time = new Slider("t", { min: 0, max: 1, step: 0.005, value: 0.5 }, context.refresh);
    this.root = box(
      "view",
      box("bar", element("h2", {}, "Curve over t")),
      this.output,
      this.sliderSlot,
    );
  }

  async update({ text }: Draft): Promise<Diagnostic[]> {
    const { backend } = this.context;
    const read = (await backend.call("effectVariables", text)).result;
    const variables = this.valuesOf(read.filter(({ name }) => !TIMES.includes(name)));
    const t = this.time.value;
    const plotted = await backend.call("effectPlot", text, { variables });
    const now = await backend.call("effectEval", text, { variables: { ...variables, t, it: t } });

    const points = plotted.result?.series[0]?.points.map(([x, y]): Point => [
      asNumber(x),
      asNumber(y),
    ]);
    if (!points || now.result === null) {
      fill(this.output, mendFirst());
      return plotted.diagnostics;
    }
    const gaps = points.filter(([, y]) => !Number.isFinite(y)).length;
    fill(
      this.output,
      gaps < points.length &&
        curve("The value as t runs from 0 to 1", points, [t, asNumber(now.result)]),
      gaps > 0 && hint("Where there is no line, the value is infinite or not a number."),
      element("h3", {}, `At t = ${t}, the value is ${shownNumber(now.result)}`),
    );
    return plotted.diagnostics;
  }

  /** Shows a slider for each of `variables`, and gives their values. */
  private valuesOf(variables: effect.Variable[]): Record<string, number> {
    const names = variables.map(({ name }) => name).join();
    // Putting the same sliders back would end a drag.
    if (names !== this.shownNames) {
      this.shownNames = names;
      const more = cutShort(variables.length, MOST_SLIDERS, "variable");
      const sliders = variables
        .slice(0, MOST_SLIDERS)
        .map((variable) => this.sliderOf(variable).root);
      fill(this.sliderSlot, this.time.root, ...sliders, more && hint(more));
    }
    const value = (variable: effect.Variable): number =>
      this.sliders.get(variable.name)?.value ?? variable.default ?? PARAM.value;
    return Object.fromEntries(variables.map((variable) => [variable.name, value(variable)]));
  }

  private sliderOf(variable: effect.Variable): Slider {
    let slider = this.sliders.get(variable.name);
    if (!slider) {
      // The game's own variables count things.
      const first = variable.default;
      const range =
        first === null ? PARAM : { min: first, max: 20, step: 1, value: first, isOpen: true };
      slider = new Slider(variable.name, range, this.context.refresh);
      slider.root.title = variable.summary?.replaceAll("`", "") ?? "A param of the effect";
      this.sliders.set(variable.name, slider);
    }
    return slider;
  }
}

function asNumber(value: Float): number {
  return typeof value === "number" ? value : NaN;
}
