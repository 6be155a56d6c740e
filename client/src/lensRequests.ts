/**
 * VS Code asks for a document's code lenses a moment after it shows it, and drops that request if the editor loses the
 * focus meanwhile, as by a click in a tree. Nothing makes it ask again until the next edit. So we remind it.
 */
import * as vscode from 'vscode';

/** The time between reminders. It is longer than VS Code's own wait, which each reminder starts anew. */
const REMINDER_MS = 1000;
/** Reminders stop after this many, since lenses may be switched off, and a diff editor never asks. */
const MAX_REMINDERS = 10;

export class LensRequests implements vscode.Disposable {
  readonly #timers = new Map<vscode.TextDocument, NodeJS.Timeout>();
  #visible: readonly vscode.TextEditor[] = vscode.window.visibleTextEditors;
  readonly #listener = vscode.window.onDidChangeVisibleTextEditors((editors) => {
    for (const editor of editors) if (!this.#visible.includes(editor)) this.#expect(editor.document, MAX_REMINDERS);
    this.#visible = editors;
  });

  /** `remind` tells VS Code that the lenses of a document have changed, if it is one of ours. */
  constructor(private readonly remind: (document: vscode.TextDocument) => void) {}

  /** Notes that VS Code has asked for a document's lenses, which ends the reminders. */
  note(document: vscode.TextDocument): void {
    clearTimeout(this.#timers.get(document));
    this.#timers.delete(document);
  }

  dispose(): void {
    this.#listener.dispose();
    for (const timer of this.#timers.values()) clearTimeout(timer);
  }

  #expect(document: vscode.TextDocument, remindersLeft: number): void {
    this.note(document);
    if (remindersLeft === 0) return;
    const timer = setTimeout(() => {
      this.remind(document);
      this.#expect(document, remindersLeft - 1);
    }, REMINDER_MS);
    this.#timers.set(document, timer);
  }
}
