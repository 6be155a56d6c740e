/**
 * Tells when the files behind a preview have changed. It polls them, because an editor's file events miss files outside
 * the workspace, in excluded folders, and at times in new ones.
 */
import { statSync } from 'node:fs';
import * as vscode from 'vscode';
import { documentAt, revert } from '../../openDocuments';

interface Stamp {
  readonly saved: string;
  /** The version of the editor's text. It is 1 until the text first changes. */
  readonly version: number;
}

function documentOf(path: string): vscode.TextDocument | undefined {
  return documentAt(vscode.Uri.file(path).toString());
}

function savedStamp(path: string): string {
  try {
    const { mtimeMs, size } = statSync(path);
    return `${mtimeMs} ${size}`;
  } catch {
    return 'missing';
  }
}

function stampOf(path: string): Stamp {
  return { saved: savedStamp(path), version: documentOf(path)?.version ?? 1 };
}

/** Of these files, those that the editor has open with no unsaved text. */
export function openAndSaved(paths: readonly string[]): string[] {
  return paths.filter((path) => documentOf(path)?.isDirty === false);
}

/** Reads an open file from the disk again, unless the user has since typed in it. */
export async function reload(path: string): Promise<void> {
  const document = documentOf(path);
  if (document && !document.isDirty) await revert({ uri: document.uri.toString(), version: document.version });
}

export class Sources {
  #stamps = new Map<string, Stamp>();

  /** Records the state of each followed file. Call it before a render, so that a change during the render counts. */
  restamp(profile: string): void {
    this.#stamps = new Map([profile, ...this.#stamps.keys()].map((path) => [path, stampOf(path)]));
  }

  /** Sets the files to follow. Call it after a render, with the files that the render read. */
  follow(paths: readonly string[]): void {
    this.#stamps = new Map(paths.map((path) => [path, this.#stamps.get(path) ?? stampOf(path)]));
  }

  /** Whether the files have changed since `restamp`. `edited` means that only unsaved text differs. */
  state(): 'same' | 'edited' | 'changed' {
    let isEdited = false;
    for (const [path, before] of this.#stamps) {
      const now = stampOf(path);
      if (now.saved !== before.saved) return 'changed';
      if (now.version === before.version) continue;
      // The editor has reloaded the file, or the user has taken their edits back.
      if (!documentOf(path)?.isDirty) return 'changed';
      isEdited = true;
    }
    return isEdited ? 'edited' : 'same';
  }
}
