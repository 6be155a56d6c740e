/**
 * Drafts: untitled documents for texts of several lines. After a reload the editor restores the text, and we restore
 * what it is for.
 */
import * as vscode from 'vscode';
import { messageOf } from '../../../server/src/protocol';
import type { Host } from '../host';
import { withoutIcons } from './choices';
import { submit, type Composition } from './composition';

const SUBMIT_DRAFT = 'agentContracts.csf.submitDraft';
const SHORTCUT = process.platform === 'darwin' ? 'Cmd+Enter' : 'Ctrl+Enter';
const STORAGE_KEY = 'csf.drafts';

interface Stored {
  readonly version: number;
  /** Pairs of a document's URI and its composition. */
  readonly drafts: readonly (readonly [string, Composition])[];
}

export class Drafts {
  readonly #drafts: Map<string, Composition>;
  readonly #submitting = new Set<Composition>();
  readonly #changed = new vscode.EventEmitter<void>();

  constructor(private readonly host: Host) {
    const stored = host.context.workspaceState.get<Stored>(STORAGE_KEY);
    this.#drafts = new Map(stored?.version === 1 ? stored.drafts : []);
    host.command(SUBMIT_DRAFT, () => this.#submit());
    // Forgets the draft of an empty document: the editor reuses untitled names, and never restores an empty one.
    const forgetIfNew = (document: vscode.TextDocument): unknown =>
      document.isUntitled && document.getText() === '' && this.#set(document, undefined);
    vscode.workspace.textDocuments.forEach(forgetIfNew);
    host.context.subscriptions.push(
      vscode.workspace.onDidOpenTextDocument(forgetIfNew),
      vscode.workspace.onDidCloseTextDocument((document) => document.isClosed && this.#set(document, undefined)),
      vscode.window.onDidChangeActiveTextEditor(() => this.#updateContext()),
      vscode.languages.registerCodeLensProvider(
        { scheme: 'untitled' },
        { provideCodeLenses: (document) => this.#lenses(document), onDidChangeCodeLenses: this.#changed.event },
      ),
    );
    this.#updateContext();
  }

  async open(composition: Composition, content: string): Promise<void> {
    const document = await vscode.workspace.openTextDocument({ language: 'markdown', content });
    await this.#set(document, composition);
    const { end } = document.lineAt(document.lineCount - 1).range;
    await vscode.window.showTextDocument(document, {
      viewColumn: vscode.ViewColumn.Beside,
      selection: new vscode.Range(end, end),
    });
  }

  #compositionOf(document: vscode.TextDocument | undefined): Composition | undefined {
    return document && this.#drafts.get(document.uri.toString());
  }

  async #set({ uri }: vscode.TextDocument, composition: Composition | undefined): Promise<void> {
    if (composition) this.#drafts.set(uri.toString(), composition);
    else if (!this.#drafts.delete(uri.toString())) return;
    this.#updateContext();
    this.#changed.fire();
    await this.host.context.workspaceState.update(STORAGE_KEY, {
      version: 1,
      drafts: [...this.#drafts],
    } satisfies Stored);
  }

  #updateContext(): void {
    const isDraft = this.#compositionOf(vscode.window.activeTextEditor?.document) !== undefined;
    void vscode.commands.executeCommand('setContext', 'agentContracts.csf.isDraft', isDraft);
  }

  #lenses(document: vscode.TextDocument): vscode.CodeLens[] {
    const composition = this.#compositionOf(document);
    if (!composition) return [];
    const title = `$(send) ${withoutIcons(this.host.say(composition.title))} (${SHORTCUT})`;
    return [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { title, command: SUBMIT_DRAFT })];
  }

  /** Sends the active draft and closes it. A second press while it is being sent does nothing. */
  async #submit(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const composition = this.#compositionOf(editor?.document);
    if (!editor || !composition || this.#submitting.has(composition)) return;
    const { document, viewColumn } = editor;
    const text = document.getText();
    this.#submitting.add(composition);
    try {
      await submit(this.host, composition, text);
    } catch (error) {
      if (!(error instanceof vscode.CancellationError)) void this.host.notify('error', messageOf(error));
      return;
    } finally {
      this.#submitting.delete(composition);
    }
    await this.#set(document, undefined);
    // Closing discards the text, so only this draft is closed, and only if nothing was typed after it was sent.
    if (document.isClosed || document.getText() !== text) return;
    await vscode.window.showTextDocument(document, viewColumn);
    if (vscode.window.activeTextEditor?.document !== document) return;
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
}
