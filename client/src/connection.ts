import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import {
  DID_CHECK,
  languageOf,
  REVERT,
  SAVE,
  type InitializationOptions,
  type Language,
  type Requests,
  type Status,
} from '../../server/src/protocol';
import { JsonOverlap } from './jsonOverlap';
import { revert, save } from './openDocuments';
import { LensRequests } from './lensRequests';
import { SYNCED_FILES } from './ourFiles';
import { renameMiddleware } from './renameRefusals';

export type ServerState = { readonly kind: 'idle' | 'starting' | 'stopped' } | ({ readonly kind: 'running' } & Status);

export function chosenLanguage(): Language {
  const setting = vscode.workspace.getConfiguration('agentContracts').get<string>('language', 'auto');
  return languageOf(setting === 'auto' ? vscode.env.language : setting);
}

export function cliPath(context: vscode.ExtensionContext): string {
  return context.asAbsolutePath('dist/cli.js');
}

/** The language server. It starts when something first needs it. */
export class Connection {
  state: ServerState = { kind: 'idle' };
  readonly #changed = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.#changed.event;
  #client: Promise<LanguageClient> | undefined;
  #jsonOverlap: JsonOverlap | undefined;
  #lensRequests: LensRequests | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly output: vscode.OutputChannel,
  ) {}

  start(): Promise<LanguageClient> {
    return (this.#client ??= this.#launch());
  }

  async stop(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    this.#jsonOverlap?.dispose();
    this.#lensRequests?.dispose();
    // A server that crashed or hangs cannot be stopped politely, and the library then ends its process.
    await client?.then((running) => running.dispose()).catch(() => undefined);
  }

  async restart(): Promise<void> {
    const stopped = this.stop();
    this.#client = stopped.then(() => this.#launch());
    await this.#client;
  }

  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
    token?: vscode.CancellationToken,
  ): Promise<Requests[Method]['result']> {
    const client = await this.start();
    return token ? client.sendRequest(method, params, token) : client.sendRequest(method, params);
  }

  /** Passes on the progress that the server reports under a token. */
  async onProgress(
    token: string,
    report: (message: string | undefined, percentage: number) => void,
  ): Promise<vscode.Disposable> {
    const { WorkDoneProgress } = await import('vscode-languageclient/node');
    return (await this.start()).onProgress(WorkDoneProgress.type, token, (value) => {
      if (value.kind === 'report') report(value.message, value.percentage ?? 0);
    });
  }

  #setState(state: ServerState): void {
    this.state = state;
    this.#changed.fire();
  }

  async #launch(): Promise<LanguageClient> {
    this.#setState({ kind: 'starting' });
    const { LanguageClient, RevealOutputChannelOn, State, TransportKind } = await import('vscode-languageclient/node');
    const overlap = (this.#jsonOverlap = new JsonOverlap());
    const lenses = (this.#lensRequests = new LensRequests((document) =>
      client.getFeature('textDocument/codeLens').getProvider(document)?.onDidChangeCodeLensEmitter.fire(),
    ));
    const client: LanguageClient = new LanguageClient(
      'agentContracts',
      'Agent Contracts',
      // The editor's own Node runs the server, in our folder, so that nothing is ever looked up in the workspace.
      {
        module: cliPath(this.context),
        args: ['lsp'],
        transport: TransportKind.stdio,
        options: { cwd: this.context.extensionPath },
      },
      {
        documentSelector: SYNCED_FILES.map((pattern) => ({ scheme: 'file', pattern })),
        middleware: {
          handleDiagnostics: (uri, diagnostics, next) => overlap.handle(uri, diagnostics, next),
          provideRenameEdits: renameMiddleware(chosenLanguage),
          provideCodeLenses(document, token, next) {
            lenses.note(document);
            return next(document, token);
          },
        },
        outputChannel: this.output,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: (): InitializationOptions => ({
          ownClient: true,
          trusted: vscode.workspace.isTrusted,
          language: chosenLanguage(),
        }),
      },
    );
    client.onNotification(DID_CHECK, (status: Status) => this.#setState({ kind: 'running', ...status }));
    client.onRequest(SAVE, save);
    client.onRequest(REVERT, revert);
    client.onDidChangeState(({ newState }) =>
      this.#setState({ kind: newState === State.Stopped ? 'stopped' : 'starting' }),
    );
    await client.start();
    return client;
  }
}
