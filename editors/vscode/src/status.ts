// The status bar's word on the Paradox mod, and setting that mod up.

import * as vscode from "vscode";

import { Program } from "./program";
import { Mod, Server } from "./server";

export class Status {
  private readonly item = vscode.window.createStatusBarItem("mod", vscode.StatusBarAlignment.Left);
  private mod: Mod | undefined;

  constructor(
    private readonly program: Program,
    private readonly server: Server,
  ) {
    this.item.name = "modlang";
    this.item.command = "modlang.init";
    this.item.tooltip = "Find the base game and its script docs for this mod";
  }

  /** Shows the mod of the active file. Failing that it keeps the last one, or takes the first. */
  async update(): Promise<void> {
    const paradox = (mods: Mod[]) => mods.filter((mod) => mod.language === "clausewitz");
    const active = vscode.window.activeTextEditor?.document.uri;
    const [own] = active ? paradox(await this.server.mods(active)) : [];
    const all = own ? [own] : paradox(await this.server.mods());
    this.mod = all.find((mod) => mod.root === this.mod?.root) ?? all[0];
    if (!this.mod) {
      return this.item.hide();
    }
    const { game, hasBase, hasSchemas, hasScriptDocs } = this.mod;
    const mark = (isFound: boolean) => (isFound ? "$(check)" : "$(close)");
    const parts = `${mark(hasBase)} base ${mark(hasSchemas)} schemas ${mark(hasScriptDocs)} docs`;
    this.item.text = `${game ?? "unknown game"}: ${parts}`;
    this.item.show();
  }

  async setUp(): Promise<void> {
    if (!this.mod) {
      throw new Error("There is no Paradox mod in this workspace.");
    }
    const { stdout } = await this.program.run([
      "init",
      "--",
      vscode.Uri.parse(this.mod.root).fsPath,
    ]);
    void vscode.window.showInformationMessage("modlang init", { modal: true, detail: stdout });
    await vscode.commands.executeCommand("modlang.restart");
  }

  dispose(): void {
    this.item.dispose();
  }
}
