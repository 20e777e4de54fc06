// Checking and fixing the files that the user chose. Only those that the check asks for are read,
// so a mod's pictures and sounds cost nothing.

import { zipSync } from "fflate";
import {
  type CheckOptions,
  type Files,
  type Remarks,
  type Report,
  UsageError,
  check,
  fix,
} from "modlang";
import { answer } from "./messages.js";

export interface ModRequest {
  files: Map<string, File>;
  options: CheckOptions;
}

export interface FixedFiles {
  fixes: number;
  files: number;
  zip: Uint8Array;
}

// Only workers have it, and their types clash with the page's.
declare class FileReaderSync {
  readAsArrayBuffer(file: Blob): ArrayBuffer;
}

/** The command's own limit, here met before the file is in memory. */
const FILE_BYTES = 1 << 30;

/** Progress is sent at most this often. */
const PROGRESS_MILLISECONDS = 50;

export function checkMod(request: ModRequest): Report {
  return runOn(request, (files, options) => check(files, { ...options, excerpts: true }));
}

export function fixMod(request: ModRequest, unsafeFixes: boolean): FixedFiles {
  const fixed = runOn(request, (files, options) => fix(files, { ...options, unsafeFixes }));
  // The zip is unpacked over the mod, so its paths start inside the folder or archive.
  const [only, ...others] = request.options.paths ?? [];
  const inside = (path: string): string =>
    others.length === 0 && path.startsWith(`${only}/`) ? path.slice(`${only}/`.length) : path;
  const members = [...fixed.files].map(([path, bytes]) => [inside(path), bytes] as const);
  return { fixes: fixed.fixes, files: members.length, zip: zipSync(Object.fromEntries(members)) };
}

function runOn<Answer extends Remarks>(
  request: ModRequest,
  work: (files: Files, options: CheckOptions) => Answer,
): Answer {
  const files = new Map([...request.files].map(([path, file]) => [path, reader(file)]));
  const options = { ...request.options, onProgress: progressSender() };
  try {
    return work(files, options);
  } catch (problem) {
    // A configuration often names the base game's folder, which a page cannot open.
    if (!(problem instanceof UsageError)) throw problem;
    const reply = work(files, { ...options, isolated: true });
    reply.remarks.unshift(`The mod's modlang.toml was not used: ${problem.message}`);
    return reply;
  }
}

function reader(file: File): () => Uint8Array {
  let bytes: Uint8Array | undefined;
  return () => {
    if (file.size > FILE_BYTES) {
      throw new Error(`it is larger than the limit of ${FILE_BYTES >> 20} MiB`);
    }
    try {
      return (bytes ??= new Uint8Array(new FileReaderSync().readAsArrayBuffer(file)));
    } catch (cause) {
      if (!(cause instanceof DOMException)) throw cause;
      throw new Error("it has changed or moved since it was chosen; choose the mod again", {
        cause,
      });
    }
  };
}

function progressSender(): (read: number, total: number) => void {
  let last = -Infinity;
  return (read, total) => {
    if (read < total && performance.now() - last < PROGRESS_MILLISECONDS) return;
    last = performance.now();
    answer({ kind: "progress", read, total });
  };
}
