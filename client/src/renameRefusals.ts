import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';
import { localize, messageOf, t, withoutLinks, type Language } from '../../server/src/protocol';
import { SYNCED_FILES } from './ourFiles';

function refuse(message: string): vscode.WorkspaceEdit {
  void vscode.window.showWarningMessage(withoutLinks(message));
  return new vscode.WorkspaceEdit();
}

/** Whether a document has unsaved text that the server does not get, so that an edit would land in the wrong place. */
function isUnsavedAndUnseen(document: vscode.TextDocument): boolean {
  return document.isDirty && !SYNCED_FILES.some((pattern) => vscode.languages.match({ pattern }, document) > 0);
}

/**
 * Shows a refused rename as a message, and answers with an empty edit. Otherwise the editor would ask the next
 * provider, and TypeScript would do a part of what we declined to do.
 */
export function renameMiddleware(language: () => Language): Middleware['provideRenameEdits'] {
  return async (document, position, name, token, next) => {
    let edit: vscode.WorkspaceEdit | null | undefined;
    try {
      edit = await next(document, position, name, token);
    } catch (error) {
      if (token.isCancellationRequested) throw error;
      return refuse(messageOf(error));
    }
    const unsaved = vscode.workspace.textDocuments.find((each) => edit?.has(each.uri) && isUnsavedAndUnseen(each));
    if (!unsaved) return edit;
    const file = vscode.workspace.asRelativePath(unsaved.uri);
    return refuse(
      localize(t(`Not renamed: ${file} has unsaved changes.`, `未重命名：${file} 有未保存的修改。`), language()),
    );
  };
}
