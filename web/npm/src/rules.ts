import { request } from "./instance.js";
import type { Reply, Severity } from "./reply.js";

export interface Rule {
  code: string;
  severity: Severity;
  summary: string;
  /** What it checks and why, in Markdown. */
  page: string;
  example: { path: string; bad: string; good: string; beside: Record<string, string> };
}

/** `modlang explain`: every rule with its page. */
export function rules(): Reply<Rule[]> {
  return request("rules", {});
}
