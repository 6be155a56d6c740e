/** Handles rename requests. The editor applies the whole change as one edit, which its Undo takes back. */
import { LSPErrorCodes, MessageType, ResponseError } from 'vscode-languageserver/node';
import type * as lsp from 'vscode-languageserver/node';
import { Refusal, t } from '../service/basics';
import { cannotRead, editsByFile, refuseReadOnly, type Cursor, type Features, type Renaming } from '../service/editing';
import { pathOf } from './documents';
import { featuresFor } from './languageFeatures';
import type { Session } from './session';

function workspaceEditOf(session: Session, renaming: Renaming): lsp.WorkspaceEdit {
  const { files, documents, capabilities } = session;
  const changes = [...editsByFile(renaming)].flatMap(([path, edits]) => {
    const failure = files.failure(path);
    if (failure) throw cannotRead(path, failure);
    refuseReadOnly(path);
    const file = files.read(path);
    return file ? [{ file, edits }] : [];
  });
  const edit = session.workspaceEdit(changes);
  if (renaming.moves.length === 0) return edit;
  if (!edit.documentChanges || !capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('rename')) {
    throw new Refusal(
      'cannot-rename',
      t('Not renamed: this editor cannot rename files.', '未重命名：此编辑器无法重命名文件。'),
    );
  }
  const moves = renaming.moves.map(({ from, to }): lsp.RenameFile => ({
    kind: 'rename',
    oldUri: documents.uriOf(from),
    newUri: documents.uriOf(to),
  }));
  return { documentChanges: [...edit.documentChanges, ...moves] };
}

export function registerRename(session: Session): void {
  const { connection } = session;

  /** Returns the first answer of the file's features, or null, which lets the editor's other providers answer. */
  async function atCursor<T>(
    { textDocument, position }: lsp.TextDocumentPositionParams,
    ask: (features: Features, cursor: Cursor) => T | undefined,
  ): Promise<T | null> {
    const path = pathOf(textDocument.uri);
    const all = path === undefined ? [] : await featuresFor(path);
    const { files } = session;
    const file = path === undefined || all.length === 0 ? undefined : files.read(path);
    if (!file) return null;
    const cursor = { files, file, offset: file.offsetAt(session.documents.fromClient(file.path, position)) };
    try {
      return all.map((features) => ask(features, cursor)).find((answer) => answer !== undefined) ?? null;
    } catch (error) {
      throw error instanceof Refusal ? new ResponseError(LSPErrorCodes.RequestFailed, session.say(error.text)) : error;
    }
  }

  connection.onPrepareRename((params) =>
    atCursor(params, (features, cursor) => {
      const span = features.renameSpan?.(cursor);
      return span && { range: session.range(cursor.file, span), placeholder: cursor.file.slice(span) };
    }),
  );
  connection.onRenameRequest((params) =>
    atCursor(params, (features, cursor) => {
      const renaming = features.rename?.(cursor, params.newName);
      const edit = renaming && workspaceEditOf(session, renaming);
      if (renaming?.notice) void session.show(MessageType.Warning, renaming.notice);
      return edit;
    }),
  );
}
