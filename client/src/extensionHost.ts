import * as vscode from 'vscode';
import type {
  LookupArguments,
  LookupName,
  LookupResult,
  OperationInput,
  OperationName,
  OperationResult,
} from '../../server/src/calls';
import {
  DOCUMENT_SCHEME,
  localize,
  messageOf,
  ranKey,
  t,
  withoutLinks,
  type Language,
  type RefusalJson,
  type Requests,
  type Text,
} from '../../server/src/protocol';
import { chosenLanguage, type Connection } from './connection';
import { Refused, type Host, type Outcome, type RunOptions } from './host';
import { documentText } from './views/documents';
import { MarkdownPanels } from './views/markdownPanels';
import { offerMerge, offerSave } from './unsavedText';
import { TreeEntry } from './views/treeView';

const SHOW = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

function unlessRefused<T extends object>(answer: T | { error: RefusalJson }): T {
  if ('error' in answer) throw new Refused(answer.error);
  return answer;
}

export class ExtensionHost implements Host {
  readonly #checked = new vscode.EventEmitter<void>();
  readonly onDidCheck = this.#checked.event;
  readonly #panels: MarkdownPanels;
  #runs = 0;

  constructor(
    readonly context: vscode.ExtensionContext,
    readonly output: vscode.OutputChannel,
    private readonly connection: Connection,
  ) {
    this.#panels = new MarkdownPanels(context, (uri) => documentText(connection, uri));
    this.onDidCheck(() => this.#panels.refresh());
    connection.onDidChangeState(() => connection.state.kind === 'running' && this.#checked.fire());
  }

  get language(): Language {
    return chosenLanguage();
  }

  say(text: Text | string): string {
    return localize(text, this.language);
  }

  command<Arguments extends unknown[]>(id: string, handler: (...values: Arguments) => unknown): void {
    const guarded = async (...values: unknown[]): Promise<unknown> => {
      try {
        return await handler(...((values[0] instanceof TreeEntry ? [values[0].node.data] : values) as Arguments));
      } catch (error) {
        if (error instanceof vscode.CancellationError) return undefined;
        if (!(error instanceof Refused) && error instanceof Error) this.output.appendLine(error.stack ?? error.message);
        return void this.notify('error', messageOf(error));
      }
    };
    this.context.subscriptions.push(vscode.commands.registerCommand(id, guarded));
  }

  async run<Name extends OperationName>(
    name: Name,
    input: OperationInput<Name>,
    { cwd, progress, token }: RunOptions,
  ): Promise<Outcome<OperationResult<Name>>> {
    const params = { name, input, cwd };
    const answer = await (progress
      ? this.#runWithProgress(params, progress, token)
      : this.connection.request('agentContracts/run', params, token));
    // Some operations change what a view shows without writing a file that is watched.
    this.#checked.fire();
    if (!('error' in answer)) for (const uri of answer.unsaved) void offerSave(this, uri);
    else if (answer.error.code === 'changed-on-disk') void offerMerge(this, String(answer.error.uri));
    const outcome = unlessRefused(answer) as Outcome<OperationResult<Name>>;
    void vscode.commands.executeCommand('setContext', ranKey(name), true);
    return outcome;
  }

  async lookup<Name extends LookupName>(name: Name, ...[argument]: LookupArguments<Name>): Promise<LookupResult<Name>> {
    return unlessRefused(await this.connection.request('agentContracts/lookup', { name, argument }))
      .result as LookupResult<Name>;
  }

  documentUri(kind: string, name: string, argument: string): vscode.Uri {
    return vscode.Uri.from({ scheme: DOCUMENT_SCHEME, path: `/${kind}/${name}`, query: argument });
  }

  async open(path: string, line?: number): Promise<void> {
    const selection = line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, 0);
    await vscode.window.showTextDocument(vscode.Uri.file(path), { selection });
  }

  showMarkdown(uri: vscode.Uri): Promise<void> {
    return this.#panels.show(uri);
  }

  async workingFolder(path?: string): Promise<string | undefined> {
    const uri = path === undefined ? vscode.window.activeTextEditor?.document.uri : vscode.Uri.file(path);
    const folders = vscode.workspace.workspaceFolders ?? [];
    const holder = uri && vscode.workspace.getWorkspaceFolder(uri);
    if (holder) return holder.uri.fsPath;
    const isSample = uri?.fsPath.startsWith(this.context.globalStorageUri.fsPath);
    if (uri?.scheme === 'file' && (path !== undefined || (folders.length === 0 && !isSample))) {
      return vscode.Uri.joinPath(uri, '..').fsPath;
    }
    if (folders.length === 0) return void this.#offerOpenFolder();
    return (folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick())?.uri.fsPath;
  }

  async notify(kind: keyof typeof SHOW, message: Text | string, ...buttons: Text[]): Promise<Text | undefined> {
    const titles = buttons.map((button) => this.say(button));
    const chosen = await SHOW[kind](withoutLinks(this.say(message)), ...titles);
    return buttons[titles.indexOf(chosen ?? '')];
  }

  async #offerOpenFolder(): Promise<void> {
    const message = t(
      'No folder is open. Open the one to work in first.',
      '还没有打开文件夹。请先打开要使用的文件夹。',
    );
    if (await this.notify('info', message, t('Open Folder…', '打开文件夹…'))) {
      await vscode.commands.executeCommand('vscode.openFolder');
    }
  }

  #runWithProgress(
    params: Requests['agentContracts/run']['params'],
    title: Text,
    outer: vscode.CancellationToken | undefined,
  ): Thenable<Requests['agentContracts/run']['result']> {
    const options = { location: vscode.ProgressLocation.Notification, title: this.say(title), cancellable: true };
    return vscode.window.withProgress(options, async (progress, button) => {
      const source = new vscode.CancellationTokenSource();
      const workDoneToken = `agentContracts/run/${++this.#runs}`;
      let shown = 0;
      const listeners = vscode.Disposable.from(
        ...[button, outer].flatMap((token) => token?.onCancellationRequested(() => source.cancel()) ?? []),
        await this.connection.onProgress(workDoneToken, (message, percentage) => {
          progress.report({ message: message && withoutLinks(message), increment: percentage - shown });
          shown = percentage;
        }),
      );
      try {
        return await this.connection.request('agentContracts/run', { ...params, workDoneToken }, source.token);
      } finally {
        listeners.dispose();
      }
    });
  }
}
