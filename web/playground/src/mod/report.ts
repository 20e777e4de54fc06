// What a check of a mod found.

import type { Checked, Diagnostic, Report } from "modlang";
import { Checkbox } from "../shared/controls.js";
import { box, button, element, hint, withCode } from "../shared/dom.js";
import { GAMES_OF_LANGUAGE, GAME_NAMES } from "../shared/games.js";
import { counted, cutShort } from "../shared/words.js";
import { FindingList } from "./finding-list.js";

const MOST_REMARKS = 20;

/** Remarks are written for the command, so they name its flags. */
const CONTROL_OF_FLAG: Record<string, string> = {
  "--game": "“Paradox game”",
  "--base": "“Base game”",
  "--schemas": "“Schemas”",
  "--script-docs": "“Script docs”",
};

export function report(
  { result, diagnostics, remarks, unchecked }: Report,
  seconds: number,
  onfix: (guesses: boolean) => void,
): HTMLElement {
  const count = (severity: string): string =>
    counted(diagnostics.filter((finding) => finding.severity === severity).length, severity);
  const isEmpty = result.files === 0 && diagnostics.length === 0;
  const more = cutShort(remarks.length, MOST_REMARKS, "remark");
  const part = unchecked > 0 ? `${Math.max(0, result.files - unchecked)} of ` : "";
  const summary = box(
    "summary",
    element(
      "h2",
      { role: "status" },
      isEmpty ? "Nothing to check" : `${count("error")}, ${count("warning")}`,
    ),
    hint(
      isEmpty
        ? "No Paradox script, DECORATE, ZScript, EDF, CEG, effect or GDL files were found. Choose the mod's top folder."
        : `Checked ${part}${counted(result.files, "file")}${gamesText(result)} in ${seconds.toFixed(1)} seconds.`,
    ),
  );
  return element(
    "section",
    { className: "card report", ariaLabel: "Report" },
    box("bar", summary, fixing(diagnostics, onfix)),
    ...remarks.slice(0, MOST_REMARKS).map(remarkItem),
    more && hint(more),
    diagnostics.length > 0 && new FindingList(diagnostics).root,
  );
}

function gamesText({ mods }: Checked): string {
  const names = mods.map(({ game, language }) =>
    game ? GAME_NAMES[game] : GAMES_OF_LANGUAGE[language],
  );
  return names.length > 0 ? ` for ${new Intl.ListFormat("en").format(new Set(names))}` : "";
}

function remarkItem(remark: string): HTMLElement {
  const text = remark.replace(/--[a-z-]+/g, (flag) => CONTROL_OF_FLAG[flag] ?? flag);
  return element("p", { className: "remark" }, ...withCode(text));
}

function fixing(diagnostics: Diagnostic[], onfix: (guesses: boolean) => void): HTMLElement | false {
  // As with `check --fix`, notes are left alone.
  const fixes = diagnostics.flatMap(({ fix, severity }) =>
    fix && severity !== "note" ? [fix] : [],
  );
  const guessed = fixes.filter((fix) => !fix.safe).length;
  const start = button("", () => onfix(guesses.checked), "primary");
  const relabel = (): void => {
    const count = guesses.checked ? fixes.length : fixes.length - guessed;
    start.textContent = `Download fixed files (${counted(count, "finding")})`;
    start.disabled = count === 0;
  };
  const guesses = new Checkbox(`Also the likely fixes (${guessed})`, false, relabel);
  relabel();
  return fixes.length > 0 && box("actions", guessed > 0 && guesses.root, start);
}
