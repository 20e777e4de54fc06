// A curve and a histogram, as SVG that takes its colours from the page.

import { shownNumber } from "../shared/words.js";

/** A value that is not finite leaves a gap. */
export type Point = [x: number, y: number];

const WIDTH = 520;
const MARGIN = { left: 52, right: 20, top: 10, bottom: 24 };
const BINS = 40;

/** Maps the numbers from `low` to `high` onto pixels. */
class Scale {
  private readonly low: number;
  private readonly high: number;

  constructor(
    values: number[],
    private readonly start: number,
    private readonly end: number,
  ) {
    const low = Math.min(...values);
    const high = Math.max(...values);
    const padding = low === high ? Math.abs(low) / 10 || 1 : 0;
    this.low = low - padding;
    this.high = high + padding;
  }

  at(value: number): number {
    return this.start + ((value - this.low) / (this.high - this.low)) * (this.end - this.start);
  }

  /** About five round numbers in the range. */
  ticks(): number[] {
    const rough = (this.high - this.low) / 6;
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    const first = Math.ceil(this.low / step);
    const count = Math.floor(this.high / step) - first + 1;
    return Array.from({ length: count }, (_, later) => (first + later) * step);
  }
}

/** `points` must hold a finite one. `marker` gets a dot. */
export function curve(label: string, points: Point[], marker: Point): SVGElement {
  const height = 280;
  const finite = points.map(([, y]) => y).filter(Number.isFinite);
  const across = new Scale(
    points.map(([x]) => x),
    MARGIN.left,
    WIDTH - MARGIN.right,
  );
  const up = new Scale(finite, height - MARGIN.bottom, MARGIN.top);
  const moves = points.map(([x, y], at) => {
    const follows = Number.isFinite(points[at - 1]?.[1]);
    return Number.isFinite(y) ? `${follows ? "L" : "M"}${across.at(x)} ${up.at(y)}` : "";
  });
  const dot = { class: "marker", cx: across.at(marker[0]), cy: up.at(marker[1]), r: 5 };
  return chart(label, height, across, [
    ...up.ticks().flatMap((tick) => [
      shape("line", {
        x1: MARGIN.left,
        x2: WIDTH - MARGIN.right,
        y1: up.at(tick),
        y2: up.at(tick),
      }),
      shape(
        "text",
        { x: MARGIN.left - 8, y: up.at(tick) + 4, "text-anchor": "end" },
        tickText(tick),
      ),
    ]),
    shape("path", { d: moves.join("") }),
    ...(Number.isFinite(marker[1]) ? [shape("circle", dot)] : []),
  ]);
}

/** `values` must be finite, and there must be some. */
export function histogram(label: string, values: number[]): SVGElement {
  const height = 104;
  const side = MARGIN.right;
  const across = new Scale(values, side, WIDTH - side);
  const width = (WIDTH - 2 * side) / BINS;
  const counts = new Map<number, number>();
  for (const value of values) {
    const bin = Math.min(BINS - 1, Math.floor((across.at(value) - side) / width));
    counts.set(bin, (counts.get(bin) ?? 0) + 1);
  }
  const up = new Scale([0, ...counts.values()], height - MARGIN.bottom, MARGIN.top);
  const bars = [...counts].map(([bin, count]) => {
    const y = up.at(count);
    return shape("rect", {
      x: side + bin * width,
      y,
      width: width - 1.5,
      height: up.at(0) - y,
      rx: 1.5,
    });
  });
  return chart(label, height, across, bars);
}

function chart(label: string, height: number, across: Scale, content: SVGElement[]): SVGElement {
  const ticks = across
    .ticks()
    .map((tick) =>
      shape("text", { x: across.at(tick), y: height - 6, "text-anchor": "middle" }, tickText(tick)),
    );
  const attributes = {
    class: "chart",
    viewBox: `0 0 ${WIDTH} ${height}`,
    role: "img",
    "aria-label": label,
  };
  return shape("svg", attributes, ...content, ...ticks);
}

function tickText(tick: number): string {
  const text = shownNumber(tick);
  return text.length > 6 ? tick.toExponential(1) : text;
}

function shape(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const built = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => built.setAttribute(name, String(value)));
  built.append(...children);
  return built;
}
