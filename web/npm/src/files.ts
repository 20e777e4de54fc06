import { UsageError } from "./errors.js";

/** Text, which counts as UTF-8; bytes; or a function that is called only if the file is needed. */
export type Content = string | Uint8Array | (() => string | Uint8Array);

/** Files by their paths, with `/` between folders. A zip, pk3 or WAD is one file. */
export type Files = ReadonlyMap<string, Content> | Readonly<Record<string, Content>>;

/** What WebAssembly sees of the caller during one call. */
export class Host {
  readonly written = new Map<string, Uint8Array>();
  /** Why the last `read` gave nothing. */
  failure = "";
  private readonly files: ReadonlyMap<string, Content>;

  constructor(
    files: Files = {},
    readonly progress: (read: number, total: number) => void = () => {},
  ) {
    if (typeof files !== "object" || files === null || Array.isArray(files)) {
      throw new UsageError("give the files as a Map or an object, from paths to their content");
    }
    this.files = files instanceof Map ? files : new Map(Object.entries(files));
  }

  paths(): string[] {
    return [...this.files.keys()];
  }

  read(path: string): Uint8Array | undefined {
    try {
      const content = this.files.get(path);
      return bytesOf(typeof content === "function" ? content() : content);
    } catch (problem) {
      this.failure = problem instanceof Error ? problem.message : String(problem);
      return undefined;
    }
  }

  write(path: string, bytes: Uint8Array): void {
    // The bytes are a view of WebAssembly's memory, which will be used again.
    this.written.set(path, bytes.slice());
  }
}

function bytesOf(content: unknown): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) {
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  }
  throw new Error("it is neither a string nor a Uint8Array");
}
