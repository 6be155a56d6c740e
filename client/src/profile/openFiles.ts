import * as vscode from 'vscode';

/** Saves the unsaved text of these files. False when one could not be saved. */
export async function saveFiles(paths: readonly string[]): Promise<boolean> {
  const wanted = new Set(paths.map((path) => vscode.Uri.file(path).toString()));
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && wanted.has(uri.toString()));
  return (await Promise.all(unsaved.map((document) => document.save()))).every(Boolean);
}

export function closeTabs(uri: vscode.Uri): Thenable<boolean> {
  const shows = ({ input }: vscode.Tab): boolean =>
    (input instanceof vscode.TabInputText && input.uri.toString() === uri.toString()) ||
    (input instanceof vscode.TabInputTextDiff && input.modified.toString() === uri.toString());
  return vscode.window.tabGroups.close(vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(shows)));
}
