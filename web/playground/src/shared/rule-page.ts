// A rule's page, in a dialog.

import type { Rule } from "modlang";
import { Backend } from "../worker/backend.js";
import { type Child, box, button, code, element, fill, withCode } from "./dom.js";
import { sentenceOf } from "./words.js";

let rules: Rule[] | undefined;

export async function showRulePage(ruleCode: string): Promise<void> {
  const body = box("page", "Loading…");
  const close = button("Close", () => dialog.close());
  const head = box("bar", element("h2", {}, code(ruleCode)), close);
  const dialog = element(
    "dialog",
    { ariaLabel: ruleCode, onclose: () => dialog.remove() },
    head,
    body,
  );
  document.body.append(dialog);
  dialog.showModal();
  try {
    rules ??= await loadRules();
    const rule = rules.find((own) => own.code === ruleCode);
    fill(body, ...(rule ? page(rule) : ["This rule has no page."]));
  } catch (problem) {
    fill(body, sentenceOf(problem));
  }
}

/** In a worker of its own, since the others may be busy. */
async function loadRules(): Promise<Rule[]> {
  const backend = new Backend();
  try {
    return (await backend.call("rules")).result;
  } finally {
    backend.stop();
  }
}

function page({ page, example }: Rule): Child[] {
  const listing = (title: string, text: string): Child[] => [
    element("h3", {}, ...withCode(title)),
    element("pre", {}, text.trimEnd()),
  ];
  return [
    ...page.split("\n\n").map((paragraph) => element("p", {}, ...withCode(paragraph))),
    ...Object.entries(example.beside).flatMap(([path, text]) => listing(`Given \`${path}\``, text)),
    ...listing(`Bad, in \`${example.path}\``, example.bad),
    ...listing("Good", example.good),
  ];
}
