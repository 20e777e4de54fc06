// Read-only documents: a rule's page, and the expansion of a call.

import * as vscode from "vscode";

import { Program } from "./program";
import type { Server } from "./server";

const RULE = "modlang-rule";
const EXPANSION = "modlang-expansion";

export function rulePage(code: string): vscode.Uri {
  return vscode.Uri.from({ scheme: RULE, path: `/${code}.md` });
}

export function registerPages(program: Program, server: Server): vscode.Disposable {
  let expansion = "";
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const expand = async ({ document, selection }: vscode.TextEditor): Promise<void> => {
    const call = await server.expansion(document.uri, selection.active);
    expansion = call ?? (await wholeFile(program, document));
    const uri = vscode.Uri.from({ scheme: EXPANSION, path: "/Expansion.pdx" });
    changed.fire(uri);
    await vscode.window.showTextDocument(uri, {
      viewColumn: vscode.ViewColumn.Beside,
      preserveFocus: true,
    });
  };
  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(RULE, {
      provideTextDocumentContent: async ({ path }) =>
        (await program.run(["explain", "--", path.slice(1, -".md".length)])).stdout,
    }),
    vscode.workspace.registerTextDocumentContentProvider(EXPANSION, {
      onDidChange: changed.event,
      provideTextDocumentContent: () => expansion,
    }),
    vscode.commands.registerCommand(
      "modlang.expand",
      () => vscode.window.activeTextEditor && expand(vscode.window.activeTextEditor),
    ),
  );
}

async function wholeFile(program: Program, document: vscode.TextDocument): Promise<string> {
  await document.save();
  return (await program.run(["clausewitz", "expand", "--", document.fileName])).stdout;
}
