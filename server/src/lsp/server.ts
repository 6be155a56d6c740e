import { Console } from 'node:console';
import * as lsp from 'vscode-languageserver/node';
import { canonical, languageOf, VERSION, type Language } from '../service/basics';
import { FIX_ALL_KIND, SERVER_COMMANDS, type InitializationOptions } from '../protocol';
import { codeActions } from './codeActions';
import { executeCommand } from './commands';
import { DiagnosticPublisher } from './diagnostics';
import { pathOf } from './documents';
import { registerLanguageFeatures } from './languageFeatures';
import { lifecycle } from './lifecycle';
import { registerOwnRequests } from './ownRequests';
import { registerRename } from './rename';
import { Session } from './session';

const CAPABILITIES: lsp.ServerCapabilities = {
  positionEncoding: lsp.PositionEncodingKind.UTF16,
  textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
  executeCommandProvider: { commands: Object.values(SERVER_COMMANDS) },
  completionProvider: { triggerCharacters: [...'."\'</@[`-【「'] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  documentSymbolProvider: { label: 'Agent Contracts' },
  workspaceSymbolProvider: true,
  foldingRangeProvider: true,
  linkedEditingRangeProvider: true,
  codeLensProvider: { resolveProvider: false },
  inlayHintProvider: true,
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

/** Our capabilities. The protocol allows a list of action kinds only if the client takes code action literals. */
function capabilitiesFor({ textDocument }: lsp.ClientCapabilities): lsp.ServerCapabilities {
  const codeActionKinds = [lsp.CodeActionKind.QuickFix, lsp.CodeActionKind.Refactor, FIX_ALL_KIND];
  const takesLiterals = textDocument?.codeAction?.codeActionLiteralSupport;
  return { ...CAPABILITIES, codeActionProvider: takesLiterals ? { codeActionKinds } : true };
}

/** The language of the command line. The client's locale wins over it, unless it came from `--lang`. */
interface StartLanguage {
  readonly language: Language;
  readonly isFixed: boolean;
}

function pathsOf(items: readonly { readonly uri: string }[]): string[] {
  return items.flatMap(({ uri }) => pathOf(uri) ?? []);
}

function foldersOf({ workspaceFolders, rootUri, rootPath }: lsp.InitializeParams): string[] {
  if (workspaceFolders?.length) return pathsOf(workspaceFolders);
  return rootUri ? pathsOf([{ uri: rootUri }]) : rootPath ? [canonical(rootPath)] : [];
}

function serve(connection: lsp.Connection, { language, isFixed }: StartLanguage): void {
  const session = new Session(connection, language, (created) => new DiagnosticPublisher(created));
  let folders: string[] = [];

  connection.onInitialize((params) => {
    session.capabilities = params.capabilities;
    session.options = (params.initializationOptions ?? {}) as InitializationOptions;
    session.language = languageOf(session.options.language ?? (isFixed ? language : (params.locale ?? language)));
    folders = foldersOf(params);
    return {
      capabilities: capabilitiesFor(params.capabilities),
      serverInfo: { name: 'agent-contracts', version: VERSION },
    };
  });
  connection.onInitialized(() => {
    connection.onNotification(lsp.DidChangeWorkspaceFoldersNotification.type, ({ event: { added, removed } }) => {
      folders = [...new Set([...folders.filter((folder) => !pathsOf(removed).includes(folder)), ...pathsOf(added)])];
      session.setFolders(folders);
    });
    // A finding may depend on any file, such as a path that a document names, so all of them are watched.
    if (session.clientWatchesFiles) {
      connection.client
        .register(lsp.DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
        .catch((error: unknown) => session.logError(error));
    }
    session.setFolders(folders);
  });
  connection.onDidChangeWatchedFiles(({ changes }) => session.workspace.changed(pathsOf(changes)));
  connection.onDidSaveTextDocument(({ textDocument }) => {
    const paths = pathsOf([textDocument]);
    for (const path of paths) session.workspace.documents.markCaughtUp(path);
    session.workspace.changed(paths);
  });
  connection.onCodeAction((params) => codeActions(session, params));
  connection.onExecuteCommand((params) => executeCommand(session, params));
  connection.onShutdown(() => session.dispose());
  registerLanguageFeatures(session);
  registerRename(session);
  registerOwnRequests(session);
  connection.listen();
}

/** Serves an editor over stdio. The library ends the process when stdin closes or the client's process is gone. */
export function serveStdio(language: StartLanguage): void {
  // Nothing but the protocol may reach stdout.
  globalThis.console = new Console(process.stderr);
  const writer = new lsp.StreamMessageWriter(process.stdout);
  // The library notices the end of input only on a plain stream, but its types pair that with no writer: so we cast.
  const reader = process.stdin as unknown as lsp.MessageReader;
  serve(lsp.createConnection(reader, writer, { messageStrategy: lifecycle(writer) }), language);
}
