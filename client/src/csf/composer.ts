/**
 * Where messages are typed: one line in an input box, or any number in a draft. Either stays open until its text has
 * been accepted, so a refusal loses nothing.
 */
import * as vscode from 'vscode';
import { messageOf, t, withoutLinks, type Text } from '../../../server/src/protocol';
import type { Host } from '../host';
import { submit, type Composition } from './composition';
import { Drafts } from './drafts';

export class Composer {
  readonly #drafts: Drafts;
  #expandOpenBox: (() => Promise<void>) | undefined;

  constructor(private readonly host: Host) {
    this.#drafts = new Drafts(host);
    host.command('agentContracts.csf.expandDraft', () => this.#expandOpenBox?.());
  }

  async askLine(title: Text, placeholder: Text): Promise<string> {
    const line = await vscode.window.showInputBox({
      title: this.host.say(title),
      placeHolder: this.host.say(placeholder),
      ignoreFocusOut: true,
      validateInput: (text) => (text.trim() === '' ? this.host.say(placeholder) : undefined),
    });
    if (line === undefined) throw new vscode.CancellationError();
    return line;
  }

  compose(composition: Composition): void {
    const box = this.#boxFor(composition);
    const expand = async (): Promise<void> => {
      if (box.busy) return;
      await this.#drafts.open(composition, box.value === '' ? '' : `${box.value}\n`);
      box.hide();
    };
    const show = (): void => {
      this.#setOpenBox(expand);
      box.show();
    };
    box.onDidTriggerButton(expand);
    box.onDidChangeValue(() => (box.validationMessage = undefined));
    box.onDidAccept(async () => {
      // Ignores a second Enter while the text is being sent.
      if (box.busy) return;
      box.busy = true;
      try {
        await submit(this.host, composition, box.value);
      } catch (error) {
        box.busy = false;
        if (!(error instanceof vscode.CancellationError)) box.validationMessage = withoutLinks(messageOf(error));
        // Shows the box again: a picker, such as the one about a full inbox, may have taken its place.
        return show();
      }
      if (this.#expandOpenBox === expand) this.#setOpenBox(undefined);
      box.dispose();
    });
    box.onDidHide(() => {
      if (this.#expandOpenBox === expand) this.#setOpenBox(undefined);
      if (!box.busy) box.dispose();
    });
    show();
  }

  #boxFor({ title, placeholder }: Composition): vscode.InputBox {
    const { host } = this;
    const box = vscode.window.createInputBox();
    box.title = host.say(title);
    box.placeholder = host.say(placeholder);
    box.prompt = host.say(t('For several lines, press Shift+Enter.', '需要多行时请按 Shift+Enter。'));
    box.ignoreFocusOut = true;
    box.buttons = [
      { iconPath: new vscode.ThemeIcon('go-to-file'), tooltip: host.say(t('Write Several Lines', '编写多行内容')) },
    ];
    return box;
  }

  #setOpenBox(expand: (() => Promise<void>) | undefined): void {
    this.#expandOpenBox = expand;
    void vscode.commands.executeCommand('setContext', 'agentContracts.csf.isTyping', expand !== undefined);
  }
}
