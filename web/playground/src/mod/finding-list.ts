// A mod's findings by file or by rule, with filters. There may be many thousands, so they come in pages.

import type { Diagnostic, Severity } from "modlang";
import { Checkbox, Select } from "../shared/controls.js";
import { box, button, element, fill, hint, withCode } from "../shared/dom.js";
import { SEVERITIES, findingItem, placeText } from "../shared/finding.js";
import { counted } from "../shared/words.js";

type Group = [name: string, findings: Diagnostic[]];

const GROUPS_IN_PAGE = 50;
const FINDINGS_IN_PAGE = 25;

/** So many groups start open. */
const OPEN_GROUPS = 3;

export class FindingList {
  readonly root: HTMLElement;
  private readonly groups = box("groups");
  private readonly tally = element("p", { className: "hint", role: "status" });
  private readonly severities = new Map<Severity, Checkbox>();
  private readonly rule = new Select("Rule", [], () => this.show());
  private readonly grouping = new Select(
    "Group by",
    [
      ["file", "File"],
      ["code", "Rule"],
    ] as const,
    () => this.show(),
  );
  private readonly search = element("input", {
    type: "search",
    placeholder: "Search",
    ariaLabel: "Search paths and messages",
    oninput: () => this.show(),
  });

  constructor(private readonly findings: Diagnostic[]) {
    for (const severity of SEVERITIES) {
      const count = findings.filter((finding) => finding.severity === severity).length;
      this.severities.set(
        severity,
        new Checkbox(counted(count, severity), severity !== "note", () => this.show()),
      );
    }
    const boxes = [...this.severities.values()].map((checkbox) => checkbox.root);
    const filters = box("filters", ...boxes, this.rule.root, this.grouping.root, this.search);
    this.root = box("output", filters, this.tally, this.groups);
    this.show();
  }

  private show(): void {
    const severe = this.findings.filter(
      (finding) => this.severities.get(finding.severity)?.checked,
    );
    const rules = grouped(severe, "code").map(
      ([code, own]) => [code, `${code} (${own.length})`] as const,
    );
    this.rule.offer([["", "All"], ...rules]);

    const rule = this.rule.value;
    const wanted = this.search.value.trim().toLowerCase();
    const shown = severe.filter(
      ({ code, file, message }) =>
        (!rule || code === rule) && `${file} ${code} ${message}`.toLowerCase().includes(wanted),
    );
    fill(
      this.tally,
      `Showing ${shown.length.toLocaleString("en")} of ${counted(this.findings.length, "finding")}.`,
    );
    fill(this.groups);
    const groups = grouped(shown, this.grouping.value);
    appendPages(this.groups, groups, GROUPS_IN_PAGE, (group, at) =>
      this.group(group, at < OPEN_GROUPS),
    );
  }

  private group([name, findings]: Group, open: boolean): HTMLElement {
    const count = element(
      "span",
      { className: `severity ${SEVERITIES[gravity(findings)]}` },
      String(findings.length),
    );
    const list = element("ul");
    const details = element("details", { open }, element("summary", {}, count, ` ${name}`), list);
    const fillOnce = (): void => {
      if (!details.open || list.hasChildNodes()) return;
      appendPages(list, findings, FINDINGS_IN_PAGE, (finding) => this.item(finding));
    };
    details.ontoggle = fillOnce;
    fillOnce();
    return details;
  }

  private item(finding: Diagnostic): HTMLElement {
    const { fix, file, line, column } = finding;
    const where = this.grouping.value === "file" ? placeText(finding) : `${file}:${line}:${column}`;
    const mending = fix && hint(fix.safe ? "Fix: " : "Likely fix: ", ...withCode(fix.title));
    return findingItem(finding, element("span", { className: "place" }, where), mending);
  }
}

/** Those with errors come first, and then they go by name. */
function grouped(findings: Diagnostic[], key: "file" | "code"): Group[] {
  const groups = new Map<string, Diagnostic[]>();
  for (const finding of findings) {
    const name = finding[key] ?? "";
    if (!groups.get(name)?.push(finding)) groups.set(name, [finding]);
  }
  const ranked = [...groups].map((group) => ({ group, rank: gravity(group[1]) }));
  ranked.sort((a, b) => a.rank - b.rank || (a.group[0] < b.group[0] ? -1 : 1));
  return ranked.map(({ group }) => group);
}

/** The place in `SEVERITIES` of the worst finding. */
function gravity(findings: Diagnostic[]): number {
  return SEVERITIES.findIndex((severity) =>
    findings.some((finding) => finding.severity === severity),
  );
}

/** Adds one page of `items`, and a button for the next. */
function appendPages<Item>(
  parent: HTMLElement,
  items: Item[],
  size: number,
  build: (item: Item, at: number) => HTMLElement,
  start = 0,
): HTMLElement[] {
  const page = items.slice(start, start + size).map((item, later) => build(item, start + later));
  parent.append(...page);
  const left = items.length - start - size;
  if (left > 0) {
    const more = button(
      `Show more (${left.toLocaleString("en")} left)`,
      () => {
        more.remove();
        const [first] = appendPages(parent, items, size, build, start + size);
        first?.querySelector<HTMLElement>("summary, button")?.focus();
      },
      "more",
    );
    parent.append(more);
  }
  return page;
}
