// Numbers and problems as a person reads them.

import type { Float } from "modlang";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Five digits are enough to read, and hide the noise of 32-bit floats. */
export function shownNumber(value: Float): string {
  if (typeof value === "string") return value;
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(5)));
}

/** What went wrong, as a sentence. */
export function sentenceOf(problem: unknown): string {
  const message = problem instanceof Error ? problem.message : String(problem);
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?]$/.test(message) ? "" : ".");
}

/** What to say below a list that was cut short, if it was. */
export function cutShort(total: number, shown: number, noun: string): string | undefined {
  return total > shown
    ? `Only the first ${shown} of ${counted(total, noun)} are shown.`
    : undefined;
}
