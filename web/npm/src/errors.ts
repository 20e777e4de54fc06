/** A call that cannot be met: an unknown option, a missing file. A fault in a mod is a diagnostic instead. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** WebAssembly ran out of memory or stack, or met a bug. The next call has a fresh instance. */
export class CrashError extends Error {
  override name = "CrashError";
}
