import { resolve } from 'node:path';
import * as vscode from 'vscode';
import { messageOf, t, type ProfileEntry, type ProfileOrigin } from '../../../../server/src/protocol';
import type { Host } from '../../host';
import type { PanelRequest, PanelState } from '../../webview/messages';
import { promptText } from '../../webview/promptText';
import { profileAt } from '../chooseProfile';
import type { Failures } from '../failures';
import { pageHtml } from './html';
import { newerSchemas, render } from './render';
import { savedInputs, saveInputs, toggleTokenizer, TOKENIZER_SETTING } from './settings';

const STATUS_MS = 3000;

/** The extension's half of one profile's preview: it runs the profile, and serves the page in `client/src/preview/`. */
export class PreviewPanel {
  readonly #panel: vscode.WebviewPanel;
  #state: PanelState;
  /** Only the newest run counts. */
  #run: vscode.CancellationTokenSource | undefined;
  #isComparing = false;
  #missedChange = false;

  constructor(
    private readonly host: Host,
    private readonly failures: Failures,
    profile: ProfileEntry,
    private readonly cwd: string,
    onClose: () => void,
  ) {
    const { extensionUri, workspaceState } = host.context;
    const assets = vscode.Uri.joinPath(extensionUri, 'dist/preview');
    this.#state = { language: host.language, profile, inputs: savedInputs(workspaceState, profile.path), isBusy: true };
    this.#panel = vscode.window.createWebviewPanel('agentContracts.preview', this.#title(), vscode.ViewColumn.Beside, {
      enableScripts: true,
      enableFindWidget: true,
      retainContextWhenHidden: true,
      localResourceRoots: [assets],
    });
    const listeners = vscode.Disposable.from(
      this.#panel.webview.onDidReceiveMessage((request: PanelRequest) => this.#guard(this.#answer(request))),
      this.#panel.onDidChangeViewState(() => this.#missedChange && this.#changed()),
      // Any file may be one that the profile imports or reads.
      vscode.workspace.onDidSaveTextDocument(({ uri }) => uri.scheme === 'file' && this.#changed()),
      vscode.workspace.onDidChangeConfiguration(({ affectsConfiguration }) => {
        if ([TOKENIZER_SETTING, 'agentContracts.language'].some((name) => affectsConfiguration(name))) this.#changed();
      }),
    );
    this.#panel.onDidDispose(() => {
      this.#run?.cancel();
      listeners.dispose();
      onClose();
    });
    this.#panel.webview.html = pageHtml(this.#panel.webview, assets);
    this.#guard(this.#refresh());
  }

  show(): void {
    this.#missedChange = false;
    this.#panel.reveal();
    this.#guard(this.#refresh());
  }

  #title(): string {
    const { key } = this.#state.profile;
    return this.host.say(t(`Preview ${key}`, `预览 ${key}`));
  }

  #guard(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.host.notify('error', messageOf(error)));
  }

  /** A hidden panel runs nothing until it is shown again. */
  #changed(): void {
    this.#missedChange = !this.#panel.visible;
    if (this.#panel.visible) this.#guard(this.#refresh());
  }

  #update(change: Partial<PanelState>): void {
    this.#state = { ...this.#state, ...change, language: this.host.language };
    this.#panel.title = this.#title();
    void this.#panel.webview.postMessage(this.#state);
  }

  async #refresh(): Promise<void> {
    const { host, cwd } = this;
    this.#run?.cancel();
    const { token } = (this.#run = new vscode.CancellationTokenSource());
    this.#update({ isBusy: true });
    const { inputs, profile: known } = this.#state;
    const [rendering, found] = await Promise.all([
      render(host, known.path, inputs, { cwd, token }),
      profileAt(host, known.path).catch(() => null),
    ]);
    const { preview, failure, fault } = rendering;
    const profile = found ?? known;
    const original = this.#isComparing && preview ? profile.overrides : null;
    const system = original === null ? undefined : await render(host, original, inputs, { cwd, token });
    if (token.isCancellationRequested) return;
    // After a failure, the last good render stays, with the system version that belongs to it.
    const rendered = preview && { preview, system };
    this.#update({
      ...rendered,
      profile,
      failure,
      schemas: newerSchemas(rendering, this.#state.schemas),
      isBusy: false,
    });
    await this.failures.report(profile.path, fault ?? null, cwd, profile.line);
  }

  async #answer(request: PanelRequest): Promise<unknown> {
    const { path } = this.#state.profile;
    switch (request.kind) {
      case 'ready':
        return this.#update({});
      case 'refresh':
        return this.#refresh();
      case 'inputs':
        this.#state = { ...this.#state, inputs: request.inputs };
        return Promise.all([saveInputs(this.host.context.workspaceState, path, request.inputs), this.#refresh()]);
      case 'compare':
        this.#isComparing = request.isWanted;
        return request.isWanted && this.#refresh();
      case 'compareSources':
        return vscode.commands.executeCommand('agentContracts.profile.compareWithSystem', { path });
      case 'toggleTokenizer':
        return toggleTokenizer();
      case 'copy':
        return this.#copy(request.format);
      case 'reveal':
        return this.#reveal(request.origin, request.keepFocus);
    }
  }

  async #copy(format: 'text' | 'json'): Promise<void> {
    const { preview } = this.#state;
    if (!preview) return;
    await vscode.env.clipboard.writeText(
      format === 'text' ? promptText(preview) : JSON.stringify(preview, undefined, 2),
    );
    vscode.window.setStatusBarMessage(this.host.say(t('The prompt is copied.', '已复制提示词。')), STATUS_MS);
  }

  /** Where the file is already shown, or else beside the panel: never on top of it. */
  async #reveal({ file, line }: ProfileOrigin, preserveFocus: boolean): Promise<void> {
    const document = await vscode.workspace.openTextDocument(resolve(this.cwd, file));
    const { One, Two } = vscode.ViewColumn;
    const shown = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
    const viewColumn = shown?.viewColumn ?? (this.#panel.viewColumn === One ? Two : One);
    const editor = await vscode.window.showTextDocument(document, { viewColumn, preserveFocus });
    if (line === null) return;
    const { range, firstNonWhitespaceCharacterIndex } = document.lineAt(Math.min(line, document.lineCount) - 1);
    const start = range.start.translate(0, firstNonWhitespaceCharacterIndex);
    editor.selection = new vscode.Selection(start, start);
    editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }
}
