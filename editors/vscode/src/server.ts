// The language server, and what it knows about mods.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { Program } from "./program";
import { rulePage } from "./pages";

/** What the server took a mod for. */
export interface Mod {
  root: string;
  language: string;
  game: string | null;
  hasBase: boolean;
  hasSchemas: boolean;
  hasScriptDocs: boolean;
}

const LANGUAGES = ["ceg", "clausewitz", "decorate", "effect", "gdl", "paradox-localisation"];

export class Server {
  private client: LanguageClient | undefined;
  private readonly log = vscode.window.createOutputChannel("modlang");

  constructor(private readonly program: Program) {}

  async restart(): Promise<void> {
    await this.stop();
    const notes = vscode.workspace.getConfiguration("modlang").get("notes") ? ["--notes"] : [];
    this.client = new LanguageClient(
      "modlang",
      { command: this.program.path, args: ["lsp", ...this.program.flags, ...notes] },
      {
        documentSelector: [...LANGUAGES, { scheme: "file", language: "lua" }],
        outputChannel: this.log,
        middleware: {
          handleDiagnostics: (uri, diagnostics, next) => next(uri, diagnostics.map(withLink)),
        },
      },
    );
    await this.client.start();
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) {
      await client.stop();
    }
  }

  /** The mods that claim a file, or else all in the workspace. The server itself shows a faulty configuration. */
  async mods(file?: vscode.Uri): Promise<Mod[]> {
    const asked = this.client?.sendRequest<Mod[]>("modlang/mods", { uri: file?.toString() });
    return (await asked?.catch(() => undefined)) ?? [];
  }

  /** All that the call at a place comes to, if there is one. */
  async expansion(file: vscode.Uri, { line, character }: vscode.Position): Promise<string | null> {
    const place = { textDocument: { uri: file.toString() }, position: { line, character } };
    return (await this.client?.sendRequest<string | null>("modlang/expansion", place)) ?? null;
  }

  /** Gives a file such as a `.txt` its language, if it is part of a mod. */
  async claim(document: vscode.TextDocument): Promise<void> {
    if (document.uri.scheme !== "file" || !["plaintext", "yaml"].includes(document.languageId)) {
      return;
    }
    const [mod] = await this.mods(document.uri);
    const language = document.languageId === "yaml" ? "paradox-localisation" : mod?.language;
    if (mod && language && !document.isClosed && !/\.csv$/i.test(document.fileName)) {
      await vscode.languages.setTextDocumentLanguage(document, language);
    }
  }
}

function withLink(found: vscode.Diagnostic): vscode.Diagnostic {
  if (typeof found.code === "string") {
    found.code = { value: found.code, target: rulePage(found.code) };
  }
  return found;
}
