import load, { __wbg_reset_state as replaceInstance, run } from "../bindings/modlang.js";
import { CrashError, UsageError } from "./errors.js";
import { Host } from "./files.js";

/**
 * How deep Paradox script may expand. No engine tells what its stack holds, so a call that
 * overflows it is made again with the next of these. The first is beyond the command's own limits.
 */
const STACK_LEVELS = [2000, 800, 500, 320, 200, 128, 64];

let isLoaded = false;

/**
 * Loads the WebAssembly; await it once before any other call. It is looked for beside this
 * module, unless `wasm` gives its address, its bytes or the compiled module.
 */
export async function init(
  wasm: string | URL | BufferSource | WebAssembly.Module = new URL("modlang.wasm", import.meta.url),
): Promise<void> {
  // Node cannot fetch a file. Asking for `fs` this way keeps it out of browsers' bundles.
  const source =
    wasm instanceof URL && wasm.protocol === "file:"
      ? process.getBuiltinModule("node:fs").readFileSync(wasm)
      : wasm;
  await load({ module_or_path: source });
  isLoaded = true;
}

/** Sends one of the requests that `crates/modlang-wasm` knows. */
export function request<Answer>(name: string, options: object, host: Host = new Host()): Answer {
  if (!isLoaded) throw new UsageError("call `await init()` first");
  const answer = JSON.parse(runWithinStack(JSON.stringify({ [name]: options }), host)) as {
    error?: string;
  };
  if (answer.error !== undefined) throw new UsageError(answer.error);
  return answer as Answer;
}

function runWithinStack(asked: string, host: Host): string {
  let cause: unknown;
  for (const levels of STACK_LEVELS) {
    try {
      return run(asked, host, levels);
    } catch (thrown) {
      replaceInstance();
      host.written.clear();
      cause = thrown;
      if (!isStackOverflow(thrown)) break;
    }
  }
  throw new CrashError(describeCrash(cause), { cause });
}

function isStackOverflow(thrown: unknown): boolean {
  // Firefox has a name of its own for it.
  return thrown instanceof Error && ["RangeError", "InternalError"].includes(thrown.name);
}

function describeCrash(cause: unknown): string {
  // A panic is thrown with its own message, so a bare trap means that an allocation failed.
  // Unoptimised bindings say so themselves.
  const message = cause instanceof Error ? cause.message : String(cause);
  if (cause instanceof WebAssembly.RuntimeError || message === "invalid malloc request") {
    return "this needs more memory than WebAssembly was given; the modlang command has no such limit";
  }
  // Such as a panic, a full stack, or what a callback threw.
  return `the work was cut short: ${message}`;
}
