// Finding and running the `modlang` program.

import { execFile } from "node:child_process";
import * as vscode from "vscode";

/** A finding, as `--json` gives it. */
export interface Finding {
  code: string;
  severity: "error" | "warning" | "note";
  message: string;
  file: string;
  line: number;
  help: string | null;
}

export interface Reply<Result> {
  result: Result | null;
  diagnostics: Finding[];
}

const MOST_OUTPUT_BYTES = 64 << 20;

export class Program {
  constructor(private readonly context: vscode.ExtensionContext) {}

  /** VS Code hides a workspace's own value of the setting until the workspace is trusted. */
  get path(): string {
    const own = process.platform === "win32" ? "server/modlang.exe" : "server/modlang";
    const chosen = vscode.workspace.getConfiguration("modlang").get<string>("path");
    return chosen || this.context.asAbsolutePath(own);
  }

  /** A mod's own configuration can name any folder, so it too waits for trust. */
  get flags(): string[] {
    return vscode.workspace.isTrusted ? [] : ["--isolated"];
  }

  /** What a command prints. Exit status 1 only says that there are findings. */
  run(words: string[], signal?: AbortSignal): Promise<{ stdout: string; stderr: string }> {
    return new Promise((resolve, reject) => {
      const options = { maxBuffer: MOST_OUTPUT_BYTES, signal };
      execFile(this.path, [...this.flags, ...words], options, (failure, stdout, stderr) => {
        if (failure && failure.code !== 1) {
          reject(new Error(stderr.trim() || failure.message));
        } else {
          resolve({ stdout, stderr });
        }
      });
    });
  }

  async reply<Result>(words: string[], signal?: AbortSignal): Promise<Reply<Result>> {
    return JSON.parse((await this.run(["--json", ...words], signal)).stdout) as Reply<Result>;
  }

  /** The result of a command, or an exception with the errors that prevented one. */
  async result<Result>(words: string[]): Promise<Result> {
    const { result, diagnostics } = await this.reply<Result>(words);
    if (result === null) {
      const errors = diagnostics.filter((found) => found.severity === "error");
      throw new Error(errors.map((found) => `line ${found.line}: ${found.message}`).join("\n"));
    }
    return result;
  }
}

export function describe(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}
