import type * as lsp from 'vscode-languageserver/node';
import { withoutLinks, type InitializationOptions } from '../protocol';
import { FileStore, LiveWorkspace, registry } from '../service';
import { localize, messageOf, type Language, type Text } from '../service/basics';
import {
  TextFile,
  withLineEnds,
  type EditorCommand,
  type Family,
  type Location,
  type Span,
  type TextEdit,
  type WorkspaceView,
} from '../service/editing';
import { withArrivals } from './arrivals';
import { Documents } from './documents';
import { IdleMemory } from './idleMemory';

/** Tells the client of findings as they change. */
export interface Publisher {
  noteEdit(path: string): void;
  publish(reported: ReadonlySet<string>): void;
  dispose(): void;
}

/** One client's capabilities, documents and workspace, with helpers that turn the engine's values into LSP's. */
export class Session {
  readonly documents: Documents;
  capabilities: lsp.ClientCapabilities = {};
  options: InitializationOptions = {};
  readonly #publisher: Publisher;
  readonly #idleMemory = new IdleMemory();
  #workspace: LiveWorkspace | undefined;

  constructor(
    readonly connection: lsp.Connection,
    public language: Language,
    publisherFor: (session: Session) => Publisher,
  ) {
    this.#publisher = publisherFor(this);
    this.documents = new Documents(connection, (path, text) => {
      this.#publisher.noteEdit(path);
      this.workspace.setOpenText(path, text);
    });
  }

  get workspace(): LiveWorkspace {
    return this.#workspace ?? this.setFolders([]);
  }

  get files(): FileStore {
    return this.workspace.files;
  }

  get clientWatchesFiles(): boolean {
    return this.capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
  }

  /** Builds a new workspace, since the folders decide every file's working folder. Open documents carry over. */
  setFolders(folders: readonly string[]): LiveWorkspace {
    this.#workspace?.dispose();
    const files = new FileStore({ folders, open: this.#workspace?.files.open });
    return (this.#workspace = new LiveWorkspace(registry, files, {
      roots: folders,
      isWatched: this.clientWatchesFiles,
      onSettled: (paths) => {
        this.#publisher.publish(paths);
        this.#idleMemory.noteWork();
      },
      onError: (error) => this.logError(error),
    }));
  }

  /** Resolves when every change so far has been checked, even if the folders change meanwhile. */
  async settled(): Promise<LiveWorkspace> {
    const { workspace } = this;
    await workspace.settled();
    return workspace === this.workspace ? workspace : this.settled();
  }

  dispose(): void {
    this.#workspace?.dispose();
    this.#publisher.dispose();
  }

  show(type: lsp.MessageType, text: Text | string): Promise<void> {
    return this.connection.sendNotification('window/showMessage', { type, message: withoutLinks(this.say(text)) });
  }

  logError(error: unknown): void {
    this.connection.console.error((error instanceof Error && error.stack) || messageOf(error));
  }

  /** The workspace as one family sees it, once everything has been discovered. */
  async viewFor(family: Family): Promise<WorkspaceView> {
    const workspace = await this.settled();
    const files = await withArrivals(workspace);
    return {
      files,
      folders: files.folders,
      paths: workspace.paths().filter((path) => registry.familiesOf(path).includes(family)),
    };
  }

  say(text: Text | string): string;
  say(text: Text | string | undefined): string | undefined;
  say(text: Text | string | undefined): string | undefined {
    return text === undefined ? undefined : localize(text, this.language);
  }

  range(file: TextFile, span: Span): lsp.Range {
    return this.documents.toClient(file.path, file.rangeOf(span));
  }

  location({ path, span }: Location): lsp.Location {
    const file = (span && this.files.read(path)) || new TextFile(path, '');
    return { uri: this.documents.uriOf(path), range: this.range(file, span ?? { start: 0, end: 0 }) };
  }

  command({ title, command, arguments: values }: EditorCommand): lsp.Command {
    return { title: this.say(title), command, arguments: values && [...values] };
  }

  edits(file: TextFile, edits: readonly TextEdit[]): lsp.TextEdit[] {
    return withLineEnds(file, edits).map((edit) => ({ range: this.range(file, edit), newText: edit.text }));
  }

  /** Edits of open documents, tied to their versions where the client can check them. */
  workspaceEdit(changes: readonly { file: TextFile; edits: readonly TextEdit[] }[]): lsp.WorkspaceEdit {
    const documentChanges = changes.map(({ file, edits }) => ({
      textDocument: { uri: this.documents.uriOf(file.path), version: this.documents.versionOf(file.path) ?? null },
      edits: this.edits(file, edits),
    }));
    if (this.capabilities.workspace?.workspaceEdit?.documentChanges) return { documentChanges };
    return { changes: Object.fromEntries(documentChanges.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
  }
}
