// A picture or a table beside the text. No script runs in it, and a mod's text is escaped.

import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import * as vscode from "vscode";

import { Program, describe } from "./program";

interface Table {
  rows: string[];
  columns: string[];
  cells: number[][];
}

interface Tic {
  sprite: string | null;
  frame: string;
  state: string;
  bright: boolean;
  actions: string[];
}

const TICS_PER_SECOND = 35;

const HEAD = `<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
  table { border-collapse: collapse; }
  th, td { padding: 2px 8px; text-align: right; border: 1px solid var(--vscode-panel-border); }
  pre { white-space: pre-wrap; }
  .film { width: 100%; height: 240px; margin: 1em 0; object-fit: contain; object-position: left; image-rendering: pixelated; }
  .stage { height: 96px; overflow: hidden; font: 48px/96px monospace; }
  .stage div div { height: 96px; white-space: nowrap; }
  .bright { color: var(--vscode-charts-yellow); }
  @keyframes play { to { transform: translateY(-100%); } }
</style>`;

export class Preview {
  private panel: vscode.WebviewPanel | undefined;
  private editor: vscode.TextEditor | undefined;

  constructor(private readonly program: Program) {}

  async open(editor: vscode.TextEditor): Promise<void> {
    await editor.document.save();
    this.editor = editor;
    if (!this.panel) {
      const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      this.panel = vscode.window.createWebviewPanel("modlang", "", beside, {
        localResourceRoots: [],
      });
      this.panel.onDidDispose(() => (this.panel = undefined));
    }
    this.panel.title = `Preview ${basename(editor.document.fileName)}`;
    this.panel.reveal(undefined, true);
    await this.refresh(editor.document);
  }

  async refresh(saved: vscode.TextDocument): Promise<void> {
    if (!this.panel || this.editor?.document !== saved) {
      return;
    }
    const body = await this.draw(this.editor).catch(
      (why) => `<pre>${escaped(describe(why))}</pre>`,
    );
    if (this.panel) {
      this.panel.webview.html = `<!DOCTYPE html><html><head>${HEAD}</head><body>${body}</body></html>`;
    }
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private async draw(editor: vscode.TextEditor): Promise<string> {
    const file = editor.document.fileName;
    switch (editor.document.languageId) {
      case "effect": {
        const chart = ["effect", "plot", `--file=${file}`];
        // Only a trail has a path.
        return this.plot([...chart, "--path"], []).catch(() => this.plot(chart, []));
      }
      case "gdl": {
        const tables = await this.program.result<Record<string, Table>>([
          "gdl",
          "table",
          "--",
          file,
        ]);
        return Object.entries(tables).map(grid).join("") || "This game fills no table.";
      }
      case "decorate": {
        const subject = [...(await thingAndLabel(editor)), "--", file];
        const tics = await this.program.result<Tic[]>(["decorate", "run", ...subject]);
        // The sprites may be in a game that was not supplied.
        const stage = await this.film(subject).catch(
          (why) => `${frameNames(tics)}<pre>${escaped(describe(why))}</pre>`,
        );
        return stage + timeline(tics);
      }
      default:
        return this.plot(["ceg", "plot"], ["--", operatorString(editor)]);
    }
  }

  private async plot(command: string[], operands: string[]): Promise<string> {
    const picture = await this.written("plot.svg", (path) => [
      ...command,
      `--svg=${path}`,
      ...operands,
    ]);
    return `<img alt="plot" src="data:image/svg+xml;base64,${picture}">`;
  }

  private async film(subject: string[]): Promise<string> {
    const picture = await this.written("film.gif", (path) => [
      "decorate",
      "preview",
      `--out=${path}`,
      ...subject,
    ]);
    return `<img alt="animation" class="film" src="data:image/gif;base64,${picture}">`;
  }

  /** The file that a command writes, in Base64. */
  private async written(name: string, command: (path: string) => string[]): Promise<string> {
    const folder = await mkdtemp(join(tmpdir(), "modlang-"));
    try {
      const path = join(folder, name);
      await this.program.result(command(path));
      return await readFile(path, "base64");
    } finally {
      await rm(folder, { recursive: true });
    }
  }
}

/** The selection, or else the value of the property at the cursor, in TDF or Lua. */
function operatorString({ document, selection }: vscode.TextEditor): string {
  if (!selection.isEmpty) {
    return document.getText(selection);
  }
  const property = /\w+\s*=\s*(?:\[\[(.*?)\]\]|"(.*?)"|'(.*?)'|([^;{}]+);)/g;
  const found = [...document.lineAt(selection.active).text.matchAll(property)];
  const nearest = found.filter((own) => own.index <= selection.active.character).at(-1) ?? found[0];
  const value = nearest?.slice(1).find((group) => group !== undefined);
  if (value === undefined) {
    throw new Error("Put the cursor on a property, or select an operator string.");
  }
  return value;
}

/** The flags that name the thing around the cursor, and the last label before it. */
async function thingAndLabel({ document, selection }: vscode.TextEditor): Promise<string[]> {
  const thing = (await outline(document.uri)).find((own) => own.range.contains(selection.active));
  const label = thing?.children
    .filter((own) => own.range.start.line <= selection.active.line)
    .at(-1);
  return [...(thing ? [`--thing=${thing.name}`] : []), ...(label ? [`--label=${label.name}`] : [])];
}

async function outline(file: vscode.Uri): Promise<vscode.DocumentSymbol[]> {
  const command = "vscode.executeDocumentSymbolProvider";
  return (
    (await vscode.commands.executeCommand<vscode.DocumentSymbol[] | undefined>(command, file)) ?? []
  );
}

function grid([name, { rows, columns, cells }]: [string, Table]): string {
  const body = rows.map((title, index) => row([title, ...(cells[index] ?? [])]));
  return `<h3>${escaped(name)}</h3><table>${row(["", ...columns], "th")}${body.join("")}</table>`;
}

/** The frames' names at the game's own pace. */
function frameNames(tics: Tic[]): string {
  const strip = tics.map(
    (tic) => `<div class="${tic.bright ? "bright" : ""}">${escaped(frameName(tic))}</div>`,
  );
  const pace = `animation: play ${tics.length / TICS_PER_SECOND}s steps(${tics.length}) infinite`;
  return `<div class="stage"><div style="${pace}">${strip.join("")}</div></div>`;
}

/** The tics at which something happens. */
function timeline(tics: Tic[]): string {
  const changes = tics.flatMap((tic, index) =>
    tic.state === tics[index - 1]?.state && tic.actions.length === 0
      ? []
      : [row([index, tic.state, frameName(tic), tic.actions.join(", ")])],
  );
  return `<table>${row(["tic", "state", "frame", "actions"], "th")}${changes.join("")}</table>`;
}

function frameName(tic: Tic): string {
  return `${tic.sprite ?? "????"} ${tic.frame}`;
}

function row(cells: (string | number)[], tag = "td"): string {
  return `<tr>${cells.map((cell) => `<${tag}>${escaped(String(cell))}</${tag}>`).join("")}</tr>`;
}

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
