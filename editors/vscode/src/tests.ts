// Script tests in the Testing view.

import * as vscode from "vscode";

import { Finding, Program, describe } from "./program";

const FILES = "**/tests/**/*.txt";

/** A test's first line, and its name if that is written before any inner block. */
const TEST = /^test\s*=\s*\{(?:[^{}]*?\bname\s*=\s*(?:"([^"\n]*)"|([^\s{}]+)))?/gm;

export function registerTests(program: Program): vscode.Disposable {
  const controller = vscode.tests.createTestController("modlang", "Script tests");
  const list = (file: vscode.Uri) => listTests(controller, file);
  const watcher = vscode.workspace.createFileSystemWatcher(FILES);
  watcher.onDidCreate(list);
  watcher.onDidChange(list);
  watcher.onDidDelete((file) => controller.items.delete(file.toString()));
  controller.resolveHandler = async () => {
    await Promise.all((await vscode.workspace.findFiles(FILES)).map(list));
  };
  controller.createRunProfile("Run", vscode.TestRunProfileKind.Run, async (request, token) => {
    const run = controller.createTestRun(request);
    const abort = new AbortController();
    token.onCancellationRequested(() => abort.abort());
    for (const [, file] of controller.items) {
      const isIn = (items: readonly vscode.TestItem[], test: vscode.TestItem) =>
        items.includes(test) || items.includes(file);
      const tests = [...file.children].map(([, test]) => test);
      const chosen = tests.filter(
        (test) => isIn(request.include ?? [file], test) && !isIn(request.exclude ?? [], test),
      );
      if (chosen.length > 0 && !token.isCancellationRequested) {
        await runFile(program, run, chosen, abort.signal);
      }
    }
    run.end();
  });
  return vscode.Disposable.from(controller, watcher);
}

async function listTests(controller: vscode.TestController, uri: vscode.Uri): Promise<void> {
  const text = new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
  const starts = [...text.matchAll(TEST)];
  const lineAt = (offset: number) => text.slice(0, offset).split("\n").length - 1;
  const file = controller.createTestItem(uri.toString(), vscode.workspace.asRelativePath(uri), uri);
  starts.forEach((start, index) => {
    const line = lineAt(start.index);
    const test = controller.createTestItem(
      `${line}`,
      start[1] ?? start[2] ?? `line ${line + 1}`,
      uri,
    );
    test.range = new vscode.Range(line, 0, lineAt((starts[index + 1]?.index ?? Infinity) - 1), 0);
    file.children.add(test);
  });
  if (starts.length > 0) {
    controller.items.add(file);
  } else {
    controller.items.delete(file.id);
  }
}

/** Runs the file of some `tests`. None passes beside an error that lies in no test. */
async function runFile(
  program: Program,
  run: vscode.TestRun,
  tests: vscode.TestItem[],
  signal: AbortSignal,
): Promise<void> {
  const file = tests[0]?.parent;
  const path = file?.uri?.fsPath ?? "";
  const isIn = (test: vscode.TestItem, found: Finding) =>
    vscode.Uri.file(found.file).fsPath === path &&
    test.range?.contains(new vscode.Position(found.line - 1, 0));
  const message = (found: Finding) =>
    new vscode.TestMessage([found.message, found.help].join("\n").trim());
  tests.forEach((test) => run.started(test));
  try {
    const { diagnostics } = await program.reply(["clausewitz", "test", "--", path], signal);
    const errors = diagnostics.filter((found) => found.severity === "error");
    const elsewhere = errors.filter(
      (found) => ![...(file?.children ?? [])].some(([, test]) => isIn(test, found)),
    );
    for (const test of tests) {
      const own = errors.filter((found) => isIn(test, found));
      if (own.length > 0) {
        run.failed(test, own.map(message));
      } else if (elsewhere.length > 0) {
        run.errored(test, elsewhere.map(message));
      } else {
        run.passed(test);
      }
    }
  } catch (failure) {
    tests.forEach((test) => run.errored(test, new vscode.TestMessage(describe(failure))));
  }
}
