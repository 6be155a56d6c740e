import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';
import { messageOf, withoutLinks } from '../../server/src/protocol';

/**
 * When one provider refuses a rename, the editor asks the next. TypeScript would then do a part of what we declined to
 * do, so a refusal is shown here and answered with an edit that changes nothing.
 */
export const provideRenameEdits: Middleware['provideRenameEdits'] = async (document, position, name, token, next) => {
  try {
    return await next(document, position, name, token);
  } catch (error) {
    if (token.isCancellationRequested) throw error;
    void vscode.window.showWarningMessage(withoutLinks(messageOf(error)));
    return new vscode.WorkspaceEdit();
  }
};
