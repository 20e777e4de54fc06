// Read-only documents: a rule's page, and the expansion of a call.

import * as vscode from "vscode";

import { Program } from "./program";

const RULE = "modlang-rule";
const EXPANSION = "modlang-expansion";

export function rulePage(code: string): vscode.Uri {
  return vscode.Uri.from({ scheme: RULE, path: `/${code}.md` });
}

export function registerPages(program: Program): vscode.Disposable {
  let expansion = "";
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const expand = async ({ document, selection }: vscode.TextEditor): Promise<void> => {
    expansion = (await callAt(document, selection.active)) ?? (await wholeFile(program, document));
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

/** What the server's hover shows of the call at `place`, unless it is cut short. */
async function callAt(
  document: vscode.TextDocument,
  place: vscode.Position,
): Promise<string | undefined> {
  const command = "vscode.executeHoverProvider";
  const hovers = await vscode.commands.executeCommand<vscode.Hover[]>(command, document.uri, place);
  const content = hovers[0]?.contents[0];
  const fenced = typeof content === "string" ? content : content?.value;
  const text = fenced?.match(/^`+text\n([^]*)\n`+$/)?.[1];
  return text?.endsWith("…") ? undefined : text;
}

async function wholeFile(program: Program, document: vscode.TextDocument): Promise<string> {
  await document.save();
  return (await program.run(["clausewitz", "expand", "--", document.fileName])).stdout;
}
