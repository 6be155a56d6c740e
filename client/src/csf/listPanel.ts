import * as vscode from 'vscode';
import { messageOf, t, type Text } from '../../../server/src/protocol';
import type { Host } from '../host';
import { listHtml, type Action, type List } from './listPage';

const PAUSE_MS = 400;

/** A list beside the editor that stays open, and is computed anew when a file changes. */
export class ListPanel {
  readonly #command: string;
  #panel: vscode.WebviewPanel | undefined;
  #compute: (() => Promise<List>) | undefined;
  /** The actions of the shown list. A link names its action by index, so that no user's text gets into a command. */
  #actions: Action[] = [];
  #turn = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly host: Host,
    private readonly viewType: string,
  ) {
    this.#command = `${viewType}.act`;
    host.command(this.#command, (index: number) => this.#actions[index]?.run());
  }

  /** Where a file opens without covering the list. */
  get otherColumn(): vscode.ViewColumn {
    return this.#panel?.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
  }

  async show(title: Text | string, compute: () => Promise<List>): Promise<void> {
    this.#compute = compute;
    const panel = (this.#panel ??= this.#create());
    panel.title = this.host.say(title);
    panel.reveal(undefined, true);
    await this.#refresh();
  }

  /** `line` counts from 1. */
  async openFile(path: string, line = 1): Promise<void> {
    const selection = new vscode.Range(line - 1, 0, line - 1, 0);
    await vscode.window.showTextDocument(vscode.Uri.file(path), { selection, viewColumn: this.otherColumn });
  }

  #create(): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(
      this.viewType,
      '',
      { viewColumn: vscode.ViewColumn.Two, preserveFocus: true },
      { enableCommandUris: [this.#command], enableFindWidget: true, localResourceRoots: [] },
    );
    const soon = (): void => {
      clearTimeout(this.#timer);
      if (panel.visible) this.#timer = setTimeout(() => void this.#refresh(), PAUSE_MS);
    };
    const watcher = vscode.workspace.createFileSystemWatcher('**/*');
    const listeners = vscode.Disposable.from(
      watcher,
      ...[watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete].map((event) => event(soon)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => document.uri.scheme === 'file' && soon()),
      // Also refreshes on focus: when the repository lies above the workspace, a commit changes no watched file.
      vscode.window.onDidChangeWindowState(soon),
      panel.onDidChangeViewState(soon),
    );
    panel.onDidDispose(() => {
      clearTimeout(this.#timer);
      listeners.dispose();
      this.#panel = undefined;
    });
    return panel;
  }

  /** Computes and shows the list. A failure is shown in its place, so that an old result never looks current. */
  async #refresh(): Promise<void> {
    const turn = ++this.#turn;
    const list = await this.#compute?.().catch((error: unknown): List => ({
      heading: messageOf(error),
      actions: [{ title: t('Try Again', '重试'), run: () => this.#refresh() }],
      rows: [],
    }));
    if (!list || !this.#panel || turn !== this.#turn) return;
    const actions: Action[] = [];
    const linkTo = (action: Action): string =>
      `command:${this.#command}?${encodeURIComponent(JSON.stringify([actions.push(action) - 1]))}`;
    const html = listHtml(list, (text) => this.host.say(text), linkTo);
    this.#actions = actions;
    if (this.#panel.webview.html !== html) this.#panel.webview.html = html;
  }
}
