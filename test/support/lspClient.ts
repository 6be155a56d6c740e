/** A small editor that talks to the built server over the wire. It needs no test runner, so the benchmark uses it too. */
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import * as fs from 'node:fs';
import * as lsp from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { canonical, relative } from '../../server/src/core/paths';
import { REVERT, SAVE, type InitializationOptions } from '../../server/src/protocol';

/** What VS Code declares, as far as the server looks. The test then plays the file watcher, with `changed`. */
export const FULL: lsp.ClientCapabilities = {
  workspace: {
    applyEdit: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ['rename'] },
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
    codeLens: { refreshSupport: true },
    inlayHint: { refreshSupport: true },
  },
  textDocument: {
    publishDiagnostics: { versionSupport: true, codeDescriptionSupport: true },
    codeAction: {
      codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix', 'refactor', 'source'] } },
      isPreferredSupport: true,
    },
    completion: {
      completionItem: { snippetSupport: true, documentationFormat: ['markdown'] },
      completionItemKind: { valueSet: Object.values(lsp.CompletionItemKind) },
    },
    hover: { contentFormat: ['markdown'] },
    documentSymbol: {
      hierarchicalDocumentSymbolSupport: true,
      symbolKind: { valueSet: Object.values(lsp.SymbolKind) },
    },
  },
  window: { showDocument: { support: true }, workDoneProgress: true },
};

/** As `FULL`, but the server must watch the files itself. */
export const UNWATCHED: lsp.ClientCapabilities = {
  ...FULL,
  workspace: { ...FULL.workspace, didChangeWatchedFiles: undefined },
};

export interface ClientOptions {
  readonly capabilities?: lsp.ClientCapabilities;
  readonly options?: InitializationOptions;
  /** The workspace folders, relative to the root. The root itself by default. */
  readonly folders?: readonly string[];
  /** Laid over the parameters of `initialize`. */
  readonly params?: Partial<lsp.InitializeParams>;
  /** The arguments of `node`. */
  readonly args?: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

export const SERVER_ARGS = [canonical('../../dist/cli.js', __dirname), 'lsp', '--stdio'];

/** A file is named by its path relative to `root`, or by a URI. */
export class LspClient {
  readonly process;
  readonly connection: lsp.ProtocolConnection;
  /** Resolves with the exit status. */
  readonly exited: Promise<number | null>;
  /** Every request and notification from the server, in order. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  readonly received: { method: string; params: any }[] = [];
  /** The diagnostics that are showing, by URI. */
  readonly shown = new Map<string, lsp.Diagnostic[]>();
  stderr = '';
  /** Runs before an edit from the server is applied, as the user's next keystroke might. */
  beforeEdit: (() => Promise<void>) | undefined;
  readonly #documents = new Map<string, TextDocument>();
  readonly #events = new EventEmitter().setMaxListeners(0);

  constructor(
    readonly root: string,
    private readonly given: ClientOptions = {},
  ) {
    const env = { ...process.env, LC_ALL: 'C', ...given.env };
    this.process = spawn(process.execPath, given.args ?? SERVER_ARGS, { cwd: root, env });
    this.process.stderr.on('data', (chunk) => (this.stderr += chunk));
    const connection = lsp.createMessageConnection(this.process.stdout, this.process.stdin);
    this.connection = connection;
    this.exited = once(this.process, 'close').then(([status]) => {
      connection.dispose();
      this.#events.emit('message');
      return status;
    });
    connection.onNotification((method, params) => void this.#receive(method, params));
    connection.onRequest((method, params) => this.#receive(method, params));
    connection.listen();
  }

  static async start(root: string, options?: ClientOptions) {
    const client = new LspClient(root, options);
    await client.initialize();
    return client;
  }

  async initialize() {
    const { capabilities = FULL, options, folders = ['.'], params } = this.given;
    const result = await this.request<lsp.InitializeResult>('initialize', {
      processId: process.pid,
      rootUri: folders.length > 0 ? this.uri(folders[0]) : null,
      workspaceFolders: folders.map((name) => ({ name, uri: this.uri(name) })),
      capabilities,
      initializationOptions: options,
      ...params,
    });
    await this.notify('initialized', {});
    return result;
  }

  /** Ends the server politely, and gives its exit status. */
  async stop() {
    if (this.#isRunning) await this.request('shutdown').then(() => this.notify('exit'));
    return this.exited;
  }

  uri(name: string) {
    return /^\w{2,}:/.test(name) ? name : URI.file(canonical(name, this.root)).toString();
  }

  name(uri: string) {
    return relative(this.root, canonical(URI.parse(uri).fsPath));
  }

  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  request<T = any>(method: string, params?: object) {
    return params ? this.connection.sendRequest<T>(method, params) : this.connection.sendRequest<T>(method);
  }

  notify(method: string, params?: object) {
    return params ? this.connection.sendNotification(method, params) : this.connection.sendNotification(method);
  }

  /** A `textDocument/…` request. `at` is a position, or a text in the open document with `‸` at the place. */
  ask(method: string, name: string, at?: lsp.Position | string, more: object = {}) {
    const position = typeof at === 'string' ? this.positionOf(name, at) : at;
    return this.request(`textDocument/${method}`, { textDocument: { uri: this.uri(name) }, position, ...more });
  }

  positionOf(name: string, marked: string) {
    const found = this.text(name).indexOf(marked.replace('‸', ''));
    if (found === -1) throw new Error(`${name} does not hold ${marked}`);
    return this.#document(name).positionAt(found + Math.max(0, marked.indexOf('‸')));
  }

  open(name: string, text = fs.readFileSync(URI.parse(this.uri(name)).fsPath, 'utf8')) {
    const uri = this.uri(name);
    const languageId = name.split('.').at(-1)!;
    this.#documents.set(uri, TextDocument.create(uri, languageId, 1, text));
    return this.notify('textDocument/didOpen', { textDocument: { uri, languageId, version: 1, text } });
  }

  isOpen(name: string) {
    return this.#documents.has(this.uri(name));
  }

  text(name: string) {
    return this.#document(name).getText();
  }

  /** Replaces a range of an open document, or without one its whole text. */
  change(name: string, text: string, range?: lsp.Range) {
    return this.#update(name, [range ? { range, text } : { text }]);
  }

  save(name: string) {
    fs.writeFileSync(URI.parse(this.uri(name)).fsPath, this.text(name));
    return this.notify('textDocument/didSave', { textDocument: { uri: this.uri(name) } });
  }

  close(name: string) {
    this.#documents.delete(this.uri(name));
    return this.notify('textDocument/didClose', { textDocument: { uri: this.uri(name) } });
  }

  /** Reports files or folders as an editor's watcher would. */
  changed(...names: string[]) {
    const changes = names.map((name) => {
      const exists = fs.existsSync(URI.parse(this.uri(name)).fsPath);
      return { uri: this.uri(name), type: exists ? lsp.FileChangeType.Changed : lsp.FileChangeType.Deleted };
    });
    return this.notify('workspace/didChangeWatchedFiles', { changes });
  }

  /** Resolves when all that was sent has been checked and published, because a code action waits for that. */
  async settled() {
    await this.actions('no-such-file', undefined, []);
  }

  /** Resolves when a condition holds, which is asked again after each message. */
  async until(isDone: () => unknown) {
    while (!isDone()) {
      if (!this.#isRunning) throw new Error(`The server has ended. ${this.stderr}`);
      await once(this.#events, 'message');
    }
  }

  /** What is showing now, each as `RULE FILE:LINE`, sorted. */
  showing() {
    return [...this.shown]
      .flatMap(([uri, list]) => list.map(({ code, range }) => `${code} ${this.name(uri)}:${range.start.line + 1}`))
      .sort();
  }

  async findings() {
    await this.settled();
    return this.showing();
  }

  async diagnostics(name: string) {
    await this.settled();
    return this.shown.get(this.uri(name)) ?? [];
  }

  /** The code actions for a range, or for the whole file. */
  actions(name: string, range = lsp.Range.create(0, 0, 1e6, 0), only?: string[]): Promise<lsp.CodeAction[]> {
    return this.ask('codeAction', name, undefined, { range, context: { diagnostics: [], only } });
  }

  /** Does what an editor does when the user picks an action. False when its edit was for another version. */
  async perform({ edit, command, ...rest }: lsp.CodeAction) {
    if (edit && !(await this.applyEdit(edit))) return false;
    if (command)
      await this.request('workspace/executeCommand', typeof command === 'string' ? { command, ...rest } : command);
    return true;
  }

  /** Edits open documents, all or none. */
  async applyEdit({ documentChanges, changes = {} }: lsp.WorkspaceEdit) {
    const all =
      (documentChanges as lsp.TextDocumentEdit[] | undefined) ??
      Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri, version: null }, edits }));
    if (all.some(({ textDocument: { uri, version } }) => version !== null && version !== this.#document(uri).version)) {
      return false;
    }
    for (const { textDocument, edits } of all) {
      await this.change(textDocument.uri, TextDocument.applyEdits(this.#document(textDocument.uri), edits));
    }
    return true;
  }

  /** The parameters of each message of one method that the server has sent. */
  sent(method: string) {
    return this.received.filter((each) => each.method === method).map(({ params }) => params);
  }

  get #isRunning() {
    return this.process.exitCode === null && this.process.signalCode === null;
  }

  #document(name: string) {
    const document = this.#documents.get(this.uri(name));
    if (!document) throw new Error(`${name} is not open`);
    return document;
  }

  #update(name: string, contentChanges: lsp.TextDocumentContentChangeEvent[]) {
    const document = this.#document(name);
    const { uri, version } = TextDocument.update(document, contentChanges, document.version + 1);
    return this.notify('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
  }

  async #receive(method: string, params: LspClient['received'][number]['params']) {
    this.received.push({ method, params });
    if (method === 'textDocument/publishDiagnostics') {
      if (params.diagnostics.length > 0) this.shown.set(params.uri, params.diagnostics);
      else this.shown.delete(params.uri);
    }
    this.#events.emit('message');
    if (method === 'window/showDocument') return { success: true };
    if (method === SAVE) return this.save(params.uri).then(() => true);
    if (method === REVERT)
      return this.change(params.uri, fs.readFileSync(URI.parse(params.uri).fsPath, 'utf8')).then(() => true);
    if (method !== 'workspace/applyEdit') return null;
    await this.beforeEdit?.();
    return { applied: await this.applyEdit(params.edit) };
  }
}
