// Labelled controls, made of the browser's own so that the keyboard works.

import { box, element, fill } from "./dom.js";

export type Choices<Value extends string> = readonly (readonly [value: Value, label: string])[];

export class Select<Value extends string = string> {
  readonly root: HTMLLabelElement;
  private readonly select: HTMLSelectElement;

  constructor(label: string, choices: Choices<Value>, onchange: () => void) {
    this.select = element("select", { onchange, ariaLabel: label });
    this.root = element("label", { className: "control" }, element("span", {}, label), this.select);
    this.offer(choices);
  }

  get value(): Value {
    return this.select.value as Value;
  }

  /** Replaces the choices. The user's stays if it is among them; else `preferred` or the first is chosen. */
  offer(choices: Choices<Value>, preferred?: Value): void {
    const values = choices.map(([value]) => value);
    const chosen = values.includes(this.value) ? this.value : (preferred ?? values[0]);
    fill(this.select, ...choices.map(([value, label]) => new Option(label, value)));
    this.select.value = chosen ?? "";
  }
}

export class Checkbox {
  readonly root: HTMLLabelElement;
  private readonly input: HTMLInputElement;

  constructor(label: string, checked: boolean, onchange: () => void = () => {}) {
    this.input = element("input", { type: "checkbox", checked, onchange });
    this.root = element("label", { className: "control" }, this.input, label);
  }

  get checked(): boolean {
    return this.input.checked;
  }
}

export interface SliderRange {
  min: number;
  max: number;
  step: number;
  value: number;
  /** Whether a number that is typed may lie outside the range, and widen it. */
  isOpen?: boolean;
}

/** A slider, and a field in which the same number can be typed. */
export class Slider {
  readonly root: HTMLElement;
  private readonly slider: HTMLInputElement;

  constructor(label: string, range: SliderRange, onchange: () => void) {
    const [min, max, step, value] = [range.min, range.max, range.step, range.value].map(String);
    const slider = element("input", { type: "range", min, max, step, value, ariaLabel: label });
    const field = element("input", { type: "number", step, value, ariaLabel: `Value of ${label}` });
    slider.oninput = () => {
      field.value = slider.value;
      onchange();
    };
    field.oninput = () => {
      if (!Number.isFinite(field.valueAsNumber)) return;
      if (range.isOpen) {
        slider.min = String(Math.min(range.min, Math.floor(field.valueAsNumber)));
        slider.max = String(Math.max(range.max, Math.ceil(field.valueAsNumber)));
      }
      slider.value = field.value;
      onchange();
    };
    field.onchange = () => (field.value = slider.value);
    this.slider = slider;
    this.root = box("slider", element("span", {}, label), slider, field);
  }

  get value(): number {
    return this.slider.valueAsNumber;
  }
}

/** A row of radio buttons that look like tabs. */
export function tabs(
  name: string,
  labels: string[],
  chosen: number,
  onchoose: (index: number) => void,
): HTMLElement {
  const tab = (label: string, index: number): HTMLElement => {
    const checked = index === chosen;
    const radio = element("input", {
      type: "radio",
      name,
      checked,
      onchange: () => onchoose(index),
    });
    return element("label", {}, radio, element("span", {}, label));
  };
  return element(
    "div",
    { className: "tabs", role: "radiogroup", ariaLabel: name },
    ...labels.map(tab),
  );
}
