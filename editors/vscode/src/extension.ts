// Starts the language server, and adds what the protocol has no room for.

import * as vscode from "vscode";

import { registerPages } from "./pages";
import { Preview } from "./preview";
import { Program } from "./program";
import { Server } from "./server";
import { Status } from "./status";
import { registerTests } from "./tests";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const { commands, window, workspace } = vscode;
  const program = new Program(context);
  const server = (running = new Server(program));
  const status = new Status(program, server);
  const preview = new Preview(program);
  const restart = async (): Promise<void> => {
    await server.restart();
    await Promise.all(workspace.textDocuments.map((document) => server.claim(document)));
    await status.update();
  };
  context.subscriptions.push(
    status,
    preview,
    registerPages(program, server),
    registerTests(program),
    commands.registerCommand("modlang.restart", restart),
    commands.registerCommand("modlang.init", () => status.setUp()),
    commands.registerCommand(
      "modlang.preview",
      () => window.activeTextEditor && preview.open(window.activeTextEditor),
    ),
    window.onDidChangeActiveTextEditor(() => status.update()),
    workspace.onDidOpenTextDocument((document) => server.claim(document)),
    workspace.onDidSaveTextDocument((document) =>
      Promise.all([preview.refresh(document), status.update()]),
    ),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("modlang") && restart(),
    ),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
