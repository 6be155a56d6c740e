/**
 * Where messages are typed: one line in an input box, or any number in a draft document. Either stays open until its
 * text has been accepted, so a refusal loses nothing.
 */
import * as vscode from 'vscode';
import { messageOf, t, withoutLinks, type Text } from '../../../server/src/protocol';
import type { Host } from '../host';

const SUBMIT_DRAFT = 'agentContracts.csf.submitDraft';
const SHORTCUT = process.platform === 'darwin' ? 'Cmd+Enter' : 'Ctrl+Enter';

interface Composition {
  /** Text that was typed but not accepted is offered again to the next composition with this key. */
  readonly key: string;
  readonly title: Text;
  readonly placeholder: Text;
  /** Rejects when the text is not accepted. */
  submit(text: string): Promise<void>;
}

function setContext(key: 'isTyping' | 'isDraft', value: boolean): void {
  void vscode.commands.executeCommand('setContext', `agentContracts.csf.${key}`, value);
}

export class Composer {
  readonly #unsent = new Map<string, string>();
  readonly #drafts = new WeakMap<vscode.TextDocument, Composition>();
  readonly #submitting = new Set<Composition>();
  #expandOpenBox: (() => Promise<void>) | undefined;

  constructor(private readonly host: Host) {
    host.command(SUBMIT_DRAFT, () => this.#submitDraft());
    host.command('agentContracts.csf.expandDraft', () => this.#expandOpenBox?.());
    host.context.subscriptions.push(
      vscode.window.onDidChangeActiveTextEditor((editor) =>
        setContext('isDraft', editor !== undefined && this.#drafts.has(editor.document)),
      ),
      vscode.languages.registerCodeLensProvider(
        { scheme: 'untitled' },
        { provideCodeLenses: (document) => this.#lenses(document) },
      ),
    );
  }

  /** Asks for one line, which is offered again until `forget` is called. */
  async askLine(key: string, title: Text, placeholder: Text): Promise<string> {
    const line = await vscode.window.showInputBox({
      title: this.host.say(title),
      placeHolder: this.host.say(placeholder),
      value: this.#unsent.get(key),
      ignoreFocusOut: true,
      validateInput: (text) => {
        this.#unsent.set(key, text);
        return text.trim() === '' ? this.host.say(placeholder) : undefined;
      },
    });
    if (line === undefined) throw new vscode.CancellationError();
    return line;
  }

  forget(key: string): void {
    this.#unsent.delete(key);
  }

  compose(composition: Composition): void {
    const { host } = this;
    const box = vscode.window.createInputBox();
    box.title = host.say(composition.title);
    box.placeholder = host.say(composition.placeholder);
    box.prompt = host.say(t('For several lines, press Shift+Enter.', '需要多行时请按 Shift+Enter。'));
    box.value = this.#unsent.get(composition.key) ?? '';
    box.ignoreFocusOut = true;
    box.buttons = [
      { iconPath: new vscode.ThemeIcon('go-to-file'), tooltip: host.say(t('Write Several Lines', '编写多行内容')) },
    ];
    const expand = (this.#expandOpenBox = async () => {
      await this.#openDraft(composition, box.value === '' ? '' : `${box.value}\n`);
      box.hide();
    });
    box.onDidTriggerButton(expand);
    box.onDidChangeValue((text) => {
      this.#unsent.set(composition.key, text);
      box.validationMessage = undefined;
    });
    box.onDidAccept(async () => {
      box.busy = true;
      const isAccepted = await this.#attempt(
        composition,
        box.value,
        (reason) => (box.validationMessage = withoutLinks(reason)),
      );
      box.busy = false;
      if (isAccepted) box.hide();
    });
    box.onDidHide(() => {
      if (this.#expandOpenBox === expand) {
        this.#expandOpenBox = undefined;
        setContext('isTyping', false);
      }
      box.dispose();
    });
    setContext('isTyping', true);
    box.show();
  }

  /** A second Enter while the first is on its way sends nothing. */
  async #attempt(composition: Composition, text: string, onRefusal: (reason: string) => void): Promise<boolean> {
    if (this.#submitting.has(composition)) return false;
    this.#submitting.add(composition);
    try {
      await composition.submit(text);
      this.forget(composition.key);
      return true;
    } catch (error) {
      if (!(error instanceof vscode.CancellationError)) onRefusal(messageOf(error));
      return false;
    } finally {
      this.#submitting.delete(composition);
    }
  }

  async #openDraft(composition: Composition, content: string): Promise<void> {
    const document = await vscode.workspace.openTextDocument({ language: 'markdown', content });
    this.#drafts.set(document, composition);
    const { end } = document.lineAt(document.lineCount - 1).range;
    await vscode.window.showTextDocument(document, {
      viewColumn: vscode.ViewColumn.Beside,
      selection: new vscode.Range(end, end),
    });
  }

  #lenses(document: vscode.TextDocument): vscode.CodeLens[] {
    const composition = this.#drafts.get(document);
    if (!composition) return [];
    const title = `$(send) ${this.host.say(composition.title)} (${SHORTCUT})`;
    return [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { title, command: SUBMIT_DRAFT })];
  }

  async #submitDraft(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const composition = editor && this.#drafts.get(editor.document);
    if (!editor || !composition) return;
    const { document, viewColumn } = editor;
    const text = document.getText();
    if (!(await this.#attempt(composition, text, (reason) => void this.host.notify('error', reason)))) return;
    this.#drafts.delete(document);
    setContext('isDraft', false);
    // Closing discards, so it happens only to this draft, and only if nothing was typed after it was sent.
    if (document.isClosed || document.getText() !== text) return;
    await vscode.window.showTextDocument(document, viewColumn);
    if (vscode.window.activeTextEditor?.document !== document) return;
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
}
