// A thing's timeline from one label, and its table of states.

import type { Diagnostic, decorate } from "modlang";
import { Select } from "../shared/controls.js";
import { type Child, box, code, element, fill, hint, table } from "../shared/dom.js";
import { counted, cutShort, sentenceOf } from "../shared/words.js";
import { type Draft, type View, type ViewContext, mendFirst } from "./view.js";

const MOST_STATES = 300;
const MOST_FRAMES = 120;

export class DecorateView implements View {
  readonly root: HTMLElement;
  private readonly output = box("output");
  private readonly thing: Select;
  private readonly label: Select;

  constructor(private readonly context: ViewContext) {
    this.thing = new Select("Thing", [], context.refresh);
    this.label = new Select("From", [], context.refresh);
    const head = box(
      "bar",
      element("h2", {}, "Timeline"),
      box("actions", this.thing.root, this.label.root),
    );
    this.root = box("view", head, this.output);
  }

  async update({ files, path }: Draft): Promise<Diagnostic[]> {
    const { backend } = this.context;
    const { diagnostics } = await backend.call("check", files, {
      paths: [path],
      language: "decorate",
    });
    const things = (await backend.call("decorateThings", files, path)).result;
    this.thing.offer(things.map(({ name }) => [name, name]));
    const chosen = things.find(({ name }) => name === this.thing.value);
    this.label.offer(chosen?.labels.map((label) => [label, label]) ?? [], chosen?.start);
    if (!chosen) {
      const hasErrors = diagnostics.some(({ severity }) => severity === "error");
      fill(this.output, hasErrors ? mendFirst() : hint("Nothing here has states."));
      return diagnostics;
    }
    const options = { thing: chosen.name };
    const states = (await backend.call("decorateTable", files, path, options)).result;
    const played = await backend
      .call("decorateRun", files, path, { ...options, label: this.label.value })
      .then(timeline, (problem) => [hint(sentenceOf(problem))]);
    fill(this.output, ...played, ...(states ? stateTable(states) : []));
    return diagnostics;
  }
}

/** A block for each frame, as wide as it is long. */
function timeline({ result, summary }: decorate.Timeline): Child[] {
  if (!result) return [mendFirst()];
  const starts = result.filter(
    (tic, at) => tic.state !== result[at - 1]?.state || tic.actions.length > 0,
  );
  const frames = starts.slice(0, MOST_FRAMES).map((tic, at) => {
    const length = (starts[at + 1]?.tic ?? result.length) - tic.tic;
    const frame = element(
      "li",
      { className: tic.bright ? "bright" : "", title: `${tic.state}, from tic ${tic.tic}` },
      element("b", {}, `${tic.sprite ?? "?"} ${tic.frame}`),
      element("span", {}, counted(length, "tic")),
      element("span", {}, tic.actions.join(" ")),
    );
    frame.style.setProperty("--tics", String(length));
    return frame;
  });
  const more = cutShort(starts.length, MOST_FRAMES, "frame");
  return [element("ol", { className: "timeline" }, ...frames), hint(`${summary}. `, more)];
}

function stateTable({ states, labels, outside_gotos }: decorate.Table): Child[] {
  const named = Object.entries(labels);
  const rows = states.slice(0, MOST_STATES).map((state, at) => {
    const outside = outside_gotos.find((jump) => jump.state === at);
    const away = outside ? outside.label + (outside.offset ? `+${outside.offset}` : "") : "removed";
    const given = state.args.length > 0 ? `(${state.args.join(", ")})` : "";
    return [
      element("b", {}, named.flatMap(([name, first]) => (first === at ? [name] : [])).join(" ")),
      String(at),
      `${state.sprite ?? "?"} ${state.frame}${state.bright ? " bright" : ""}`,
      Array.isArray(state.tics) ? state.tics.join(" to ") : String(state.tics),
      String(state.next ?? away),
      state.action && code(state.action + given),
    ];
  });
  const more = cutShort(states.length, MOST_STATES, "state");
  const headings = ["Label", "State", "Shows", "Tics", "Next", "Action"];
  return [element("h3", {}, "States"), table(headings, rows), more && hint(more)];
}
