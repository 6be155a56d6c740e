import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';
import { localize, messageOf, t, withoutLinks, type Language } from '../../server/src/protocol';
import { SYNCED_FILES } from './ourFiles';

function refuse(message: string): vscode.WorkspaceEdit {
  void vscode.window.showWarningMessage(withoutLinks(message));
  return new vscode.WorkspaceEdit();
}

/** The server reads such a document from the disk, so its edit would land in the wrong place. */
function isUnsavedAndUnseen(document: vscode.TextDocument): boolean {
  return document.isDirty && !SYNCED_FILES.some((pattern) => vscode.languages.match({ pattern }, document) > 0);
}

/**
 * When one provider refuses a rename, the editor asks the next. TypeScript would then do a part of what we declined to
 * do, so a refusal is shown here and answered with an edit that changes nothing.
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
