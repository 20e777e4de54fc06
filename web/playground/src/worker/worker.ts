// Runs the library away from the page, which so stays responsive.

import { UsageError, init } from "modlang";
import { type Call, answer } from "./messages.js";
import { OPERATIONS } from "./operations.js";

let loading: Promise<void> | undefined;

onmessage = async ({ data: call }: MessageEvent<Call>) => {
  try {
    await (loading ??= init(call.wasm));
    const operation = OPERATIONS[call.operation] as (...given: unknown[]) => unknown;
    answer({ kind: "done", id: call.id, value: operation(...call.arguments) });
  } catch (problem) {
    const message = problem instanceof Error ? problem.message : String(problem);
    if (problem instanceof UsageError) answer({ kind: "refused", id: call.id, message });
    else answer({ kind: "crashed", message });
  }
};
