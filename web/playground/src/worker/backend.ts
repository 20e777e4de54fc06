// The page's side of a worker. One that crashes or takes too long is replaced at the next call.

import type { Answer, Call, Operations, Progress } from "./messages.js";

export interface BackendOptions {
  /** How long one call may take. */
  seconds?: number;
  onProgress?: (progress: Progress) => void;
}

interface Pending {
  resolve: (value: unknown) => void;
  reject: (problem: Error) => void;
}

let compiling: Promise<WebAssembly.Module> | undefined;

/** Downloads and compiles the WebAssembly, once for all workers. */
function compiled(): Promise<WebAssembly.Module> {
  compiling ??= fetch("modlang.wasm")
    .then(async (response) => WebAssembly.compile(await response.arrayBuffer()))
    .catch((cause: unknown) => {
      compiling = undefined;
      throw new Error("modlang.wasm could not be loaded; check the connection, and try again", {
        cause,
      });
    });
  return compiling;
}

export class Backend {
  private worker: Worker | undefined;
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;

  constructor(private readonly options: BackendOptions = {}) {}

  call<Name extends keyof Operations>(
    operation: Name,
    ...given: Parameters<Operations[Name]>
  ): Promise<ReturnType<Operations[Name]>> {
    const id = ++this.lastId;
    const answered = new Promise((resolve, reject) => this.pending.set(id, { resolve, reject }));
    compiled()
      .then((wasm) => this.send({ id, wasm, operation, arguments: given }))
      .catch((problem: Error) => this.stop(problem.message));
    return answered as Promise<ReturnType<Operations[Name]>>;
  }

  /** Ends the worker, which frees its memory. Calls under way fail with `reason`. */
  stop(reason = "stopped"): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.pending.forEach(({ reject }) => reject(new Error(reason)));
    this.pending.clear();
  }

  private send(call: Call): void {
    if (!this.pending.has(call.id)) return;
    this.worker ??= this.startWorker();
    this.worker.postMessage(call);
    const { seconds } = this.options;
    if (seconds === undefined) return;
    setTimeout(() => {
      if (this.pending.has(call.id)) this.stop(`this was stopped after ${seconds} seconds`);
    }, seconds * 1000);
  }

  private startWorker(): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Answer>) => this.receive(data);
    worker.onerror = () => this.stop("the background worker failed; try again");
    worker.onmessageerror = () => this.stop("the result is too large to show");
    return worker;
  }

  private receive(answer: Answer): void {
    switch (answer.kind) {
      case "progress":
        return this.options.onProgress?.(answer);
      case "crashed":
        return this.stop(answer.message);
      case "done":
        this.pending.get(answer.id)?.resolve(answer.value);
        break;
      case "refused":
        this.pending.get(answer.id)?.reject(new Error(answer.message));
        break;
    }
    this.pending.delete(answer.id);
  }
}
