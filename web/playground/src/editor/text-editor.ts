// One file in CodeMirror, with its findings underlined.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Diagnostic, Fix, Language } from "modlang";
import { colours } from "./colours.js";
import { characterOffsets } from "./offsets.js";

export class TextEditor {
  private readonly view: EditorView;
  /** The text that the findings are about. */
  private marked: string | undefined;

  constructor(
    readonly path: string,
    text: string,
    language: Language,
    onchange: () => void,
  ) {
    this.view = new EditorView({
      doc: text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        bracketMatching(),
        highlightSpecialChars(),
        syntaxHighlighting(classHighlighter),
        colours(language),
        // Tab is left out, so that it leaves the editor.
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Editor" }),
        // Dropped files are a mod to check, which the page sees to.
        EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
        EditorView.updateListener.of((update) => update.docChanged && onchange()),
      ],
    });
  }

  get root(): HTMLElement {
    return this.view.dom;
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  set text(insert: string) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  /** Underlines the findings in `text`, unless the user has typed on since. */
  mark(text: string, findings: Diagnostic[]): void {
    if (text !== this.text) return;
    this.marked = text;
    const offset = characterOffsets(findings.length > 0 ? text : "");
    const marks = findings.map(({ start, end, severity, message, code, fix }) => ({
      from: offset(start),
      to: offset(end),
      severity: severity === "note" ? ("info" as const) : severity,
      message,
      source: code,
      actions: fix ? [{ name: fix.title, apply: () => this.apply(fix) }] : [],
    }));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  apply(fix: Fix): void {
    if (this.marked !== this.text) return;
    const offset = characterOffsets(this.text);
    const changes = fix.edits.map(({ start, end, replacement }) => ({
      from: offset(start),
      to: offset(end),
      insert: replacement,
    }));
    this.view.dispatch({ changes });
    this.view.focus();
  }

  select({ start, end }: { start: number; end: number }): void {
    const offset = characterOffsets(this.text);
    const selection = { anchor: offset(start), head: offset(end) };
    this.view.dispatch({ selection, scrollIntoView: true });
    this.view.focus();
  }
}
