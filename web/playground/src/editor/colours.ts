// Syntax colours. These patterns only colour; the findings come from the real parsers.

import { StreamLanguage } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import type { Language } from "modlang";

type Pattern = [RegExp, tag: string | null];

const STRING: Pattern = [/^"(?:[^"\\]|\\.)*"/, "string"];
const NUMBER: Pattern = [/^-?\d[\d.]*(?![\w$])/, "number"];

const PATTERNS: Record<Language, Pattern[]> = {
  ceg: [
    [/^-?[\d.]+/, "number"],
    [/^[a-z]/, "keyword"],
  ],
  clausewitz: [
    [/^#.*/, "comment"],
    STRING,
    NUMBER,
    [/^(?:@\w+|@\\?\[|\$[^$\s]+\$)/, "typeName"],
    [/^(?:yes|no|if|else_if|else|limit|AND|OR|NOT|NOR|inline_script)\b/, "keyword"],
    [/^[\w.:]+(?=\s*[=<>!?])/, "propertyName"],
    [/^[\w.:]+/, null],
  ],
  decorate: [
    [/^\/\/.*/, "comment"],
    [/^(?:@"|"@)/, "string"],
    STRING,
    NUMBER,
    [
      /^(?:actor|thingtype|weaponinfo|replaces|states|goto|loop|stop|wait|bright|fast)\b/i,
      "keyword",
    ],
    [/^[\w.]+:/, "typeName"],
    [/^A_\w+/i, "propertyName"],
    [/^\w+/, null],
  ],
  effect: [NUMBER, [/^\w+(?=\s*\()/, "propertyName"], [/^\w+/, "typeName"]],
  gdl: [
    [/^;.*/, "comment"],
    STRING,
    [/^-?\d[\d.d+%-]*/, "number"],
    [/^(?:define|set|include|if|else|end-if|add|table|game-module|\w+-type)(?=[\s)]|$)/, "keyword"],
    [/^(?:true|false|nil|[umta]\*)(?=[\s)]|$)/, "typeName"],
    [/^[^\s()";]+/, null],
  ],
};

const COMMENTS: Partial<Record<Language, string>> = { clausewitz: "#", decorate: "//", gdl: ";" };

export function colours(language: Language): Extension {
  return StreamLanguage.define({
    languageData: { commentTokens: { line: COMMENTS[language] } },
    token(stream) {
      const matched = PATTERNS[language].find(([pattern]) => stream.match(pattern));
      if (!matched) stream.next();
      return matched?.[1] ?? null;
    },
  });
}
