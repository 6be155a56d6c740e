import { existsSync } from 'node:fs';
import { basename, isAbsolute, relative, resolve } from 'node:path';
import * as vscode from 'vscode';
import { messageOf, t, type ProfileEntry, type ProfileOrigin } from '../../../../server/src/protocol';
import type { Host } from '../../host';
import type { PanelRequest, PanelState } from '../../webview/messages';
import { promptText } from '../../webview/promptText';
import type { ProfileTests } from '../testing';
import { pageHtml } from './html';
import { newerSchemas, render } from './render';
import { saveAsTest } from './saveAsTest';
import { savedInputs, saveInputs, toggleTokenizer, TOKENIZER_SETTING } from './settings';
import { openAndSaved, reload, Sources } from './sources';

const LOOK_MS = 700;
const STATUS_MS = 3000;

/** The extension's half of one profile's preview: it runs the profile, and serves the page in `client/src/webview/`. */
export class PreviewPanel {
  readonly #panel: vscode.WebviewPanel;
  #state: PanelState;
  /** Cancels the current run when a newer one starts. */
  #run: vscode.CancellationTokenSource | undefined;
  #isComparing = false;
  #isClosed = false;
  #missedChange = false;
  readonly #sources = new Sources();
  /** The file that the panel was opened for, or its new name. While it is missing, another file with its key shows. */
  #wanted: string;

  constructor(
    private readonly host: Host,
    private readonly tests: ProfileTests,
    profile: ProfileEntry,
    private readonly cwd: string,
    onClose: () => void,
  ) {
    const { extensionUri, workspaceState } = host.context;
    const assets = vscode.Uri.joinPath(extensionUri, 'dist/preview');
    this.#wanted = profile.path;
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
      vscode.workspace.onDidRenameFiles(({ files }) =>
        files.forEach(({ oldUri, newUri }) => this.#renamed(oldUri, newUri)),
      ),
      host.onDidCheck(() => void this.#refreshEntry().catch(() => undefined)),
      vscode.workspace.onDidChangeConfiguration(({ affectsConfiguration }) => {
        if ([TOKENIZER_SETTING, 'agentContracts.language'].some((name) => affectsConfiguration(name))) this.#changed();
      }),
    );
    const looking = setInterval(() => this.#lookAtSources(), LOOK_MS);
    this.#panel.onDidDispose(() => {
      this.#isClosed = true;
      clearInterval(looking);
      this.#run?.cancel();
      listeners.dispose();
      onClose();
    });
    this.#panel.webview.html = pageHtml(this.#panel.webview, assets);
    this.#guard(this.#refresh());
  }

  get path(): string {
    return this.#state.profile.path;
  }

  get isActive(): boolean {
    return this.#panel.active;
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

  /** Renders again after a change. A hidden panel waits until it is shown again. */
  #changed(): void {
    this.#missedChange = !this.#panel.visible;
    if (this.#panel.visible) this.#guard(this.#refresh());
  }

  #lookAtSources(): void {
    if (!this.#panel.visible || this.#state.isBusy) return;
    const state = this.#sources.state();
    if (state === 'changed') this.#changed();
    else if ((state === 'edited') !== Boolean(this.#state.isEdited)) this.#update({ isEdited: state === 'edited' });
  }

  /** Follows a rename of the profile's file, or of a folder above it. The saved inputs move to the new path. */
  #renamed(from: vscode.Uri, to: vscode.Uri): void {
    const inner = relative(from.fsPath, this.#wanted);
    if (inner.startsWith('..') || isAbsolute(inner)) return;
    this.#wanted = resolve(to.fsPath, inner);
    this.#changed();
  }

  /** Looks the profile up again, since an override may come or go without a change in the file that is shown. */
  async #refreshEntry(): Promise<void> {
    const profile = await this.host.lookup('profile.at', { path: this.path });
    const { profile: known, isBusy } = this.#state;
    if (!isBusy && profile?.path === known.path && profile.shadowedBy !== known.shadowedBy) this.#update({ profile });
  }

  /** The wanted profile or, if its file is gone, the one in effect for its key (after Restore, the builtin). */
  async #findProfile(): Promise<ProfileEntry | undefined> {
    const { host } = this;
    if (existsSync(this.#wanted))
      return (await host.lookup('profile.at', { path: this.#wanted })) ?? this.#state.profile;
    const { key, overrides, installation } = this.#state.profile;
    return (await host.lookup('profile.list')).find(
      (each) =>
        each.key === key &&
        existsSync(each.path) &&
        (each.path === overrides || each.installation === installation) &&
        (each.shadowedBy === null || !existsSync(each.shadowedBy)),
    );
  }

  #update(change: Partial<PanelState>): void {
    if (this.#isClosed) return;
    this.#state = { ...this.#state, ...change, language: this.host.language };
    this.#panel.title = this.#title();
    void this.#panel.webview.postMessage(this.#state);
  }

  async #refresh(): Promise<void> {
    const { host } = this;
    this.#run?.cancel();
    const { token } = (this.#run = new vscode.CancellationTokenSource());
    this.#update({ isBusy: true });
    this.#sources.restamp(this.#wanted);
    try {
      const found = await this.#findProfile();
      const change = found ? await this.#render(found, token) : this.#gone();
      const profile = found ?? this.#state.profile;
      const { inputs } = this.#state;
      const sources = await host.lookup('profile.previewSources', {
        path: profile.path,
        project: inputs.project ?? null,
      });
      const notReloaded = await host.lookup('profile.unlikeTheDisk', { paths: openAndSaved(sources) });
      if (token.isCancellationRequested) return;
      this.#sources.follow([this.#wanted, ...sources]);
      if (profile.path !== this.path && existsSync(this.#wanted))
        void saveInputs(host.context.workspaceState, profile.path, inputs);
      const replaces = found && !existsSync(this.#wanted) ? basename(this.#wanted) : undefined;
      this.#update({ ...change, profile, replaces, notReloaded, isEdited: false, isBusy: false });
    } catch (error) {
      // The server has stopped, or is restarting.
      if (!token.isCancellationRequested)
        this.#update({ failure: { code: 'server', message: messageOf(error) }, isBusy: false });
    }
  }

  #gone(): Partial<PanelState> {
    const name = basename(this.#wanted);
    return { failure: { code: 'gone', message: this.host.say(t(`${name} no longer exists.`, `${name} 已不存在。`)) } };
  }

  async #render({ path, overrides }: ProfileEntry, token: vscode.CancellationToken): Promise<Partial<PanelState>> {
    const { host, cwd } = this;
    const { inputs } = this.#state;
    const rendering = await render(host, path, inputs, { cwd, token });
    const { preview, failure } = rendering;
    const original = this.#isComparing && preview ? overrides : null;
    const system = original === null ? undefined : await render(host, original, inputs, { cwd, token });
    // After a failure, the last good render stays, with the system version that belongs to it.
    return { ...(preview && { preview, system }), failure, schemas: newerSchemas(rendering, this.#state.schemas) };
  }

  async #answer(request: PanelRequest): Promise<unknown> {
    const { path, shadowedBy } = this.#state.profile;
    const { notReloaded } = this.#state;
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
      case 'reload':
        return notReloaded && reload(notReloaded);
      case 'previewOverride':
        return shadowedBy && vscode.commands.executeCommand('agentContracts.profile.preview', { path: shadowedBy });
      case 'saveAsTest': {
        const { preview, inputs } = this.#state;
        return preview && saveAsTest(this.host, this.tests, { path, cwd: this.cwd, preview, inputs });
      }
      case 'toggleTokenizer':
        return toggleTokenizer();
      case 'copy':
        return this.#copy(request.format);
      case 'reveal':
        return this.#reveal(request.origin, request.keepFocus);
    }
  }

  async #copy(format: 'text' | 'json'): Promise<void> {
    const { preview, failure, notReloaded } = this.#state;
    if (!preview) return;
    await vscode.env.clipboard.writeText(
      format === 'text' ? promptText(preview) : JSON.stringify(preview, undefined, 2),
    );
    if (failure || notReloaded || this.#sources.state() !== 'same') {
      const text = t(
        'Copied an old prompt: this is the last good render, and the profile or its inputs have changed since.',
        '复制的是旧的提示词：它来自上一次成功的渲染，此后 Profile 或输入已有变化。',
      );
      return void this.host.notify('warning', text);
    }
    vscode.window.setStatusBarMessage(this.host.say(t('The prompt is copied.', '已复制提示词。')), STATUS_MS);
  }

  /** Opens a source line in the column that already shows the file, or else beside the panel, never on top of it. */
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
