// One finding, as both pages show it.

import type { Diagnostic, Excerpt, Place, Severity } from "modlang";
import { type Child, box, button, element, hint, withCode } from "./dom.js";
import { showRulePage } from "./rule-page.js";

/** From the worst. */
export const SEVERITIES: Severity[] = ["error", "warning", "note"];

/** `place` says where it is, and `extras` go below it. */
export function findingItem(finding: Diagnostic, place: Child, ...extras: Child[]): HTMLLIElement {
  const severity = element("span", { className: "severity" }, finding.severity);
  const rule = button(finding.code, () => void showRulePage(finding.code), "link");
  rule.title = "Read this rule's page";
  return element(
    "li",
    { className: `finding ${finding.severity}` },
    box("finding-head", severity, rule, place),
    element("p", {}, ...withCode(finding.message)),
    finding.excerpt && listing(finding.excerpt),
    ...finding.related.map((other) => hint(`${placeText(other)}: `, ...withCode(other.message))),
    finding.help && hint("Help: ", ...withCode(finding.help)),
    ...extras,
  );
}

export function placeText({ file, line, column }: Place): string {
  const name = file === "<argument>" ? null : file?.split("/").at(-1);
  return [name, line, column].filter((part) => !!part).join(":");
}

function listing({ line, before, marked, after }: Excerpt): HTMLElement {
  const rest = after.trimEnd();
  const numbers = (before + marked + rest).split("\n").map((_, later) => line + later);
  return box(
    "excerpt",
    element("pre", { className: "numbers", ariaHidden: "true" }, numbers.join("\n")),
    element("pre", {}, before, element("mark", {}, marked), rest),
  );
}
