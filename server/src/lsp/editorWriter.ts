import { setTimeout as delay } from 'node:timers/promises';
import { Refusal } from '../core/errors';
import { readContent } from '../core/files/content';
import { cannotRead, diskWriter, realPath, refuseReadOnly, refusingFailure } from '../core/files/diskWriter';
import { busy, withLock } from '../core/files/lock';
import { observeWriter, type ComputeEdits, type Writer } from '../core/files/writer';
import { t } from '../core/language';
import { basename } from '../core/paths';
import { SAVE } from '../protocol';
import type { Session } from './session';

const ATTEMPTS = 3;
/** How long an editor may take to reload a file that another program wrote, or to report our own edit. */
const CATCH_UP_MS = 1500;

async function waitUntil(isDone: () => boolean): Promise<void> {
  for (const end = Date.now() + CATCH_UP_MS; !isDone() && Date.now() < end;) await delay(10);
}

function isSaved({ files }: Session, path: string): boolean {
  return readContent(files.disk, path).file?.text === files.read(path)?.text;
}

function refusal(code: string, path: string, en: string, zh: string): Refusal {
  return new Refusal(code, t(`${basename(path)} ${en}`, `${basename(path)} ${zh}`));
}

/** Edits through the editor, so that undo works and unsaved text survives. */
async function editOpenDocument(session: Session, path: string, compute: ComputeEdits, save: boolean): Promise<void> {
  const { connection, documents } = session;
  const isJustWritten = (): boolean =>
    Math.abs(Date.now() - (session.files.disk.stat(path)?.mtimeMs ?? 0)) < CATCH_UP_MS;
  if (save) await waitUntil(() => !isJustWritten() || isSaved(session, path));
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const version = documents.versionOf(path);
    const file = session.files.read(path);
    const failure = session.files.failure(path);
    if (failure) throw cannotRead(path, failure);
    if (!file || version === undefined) break;
    if (session.files.isGarbled(path)) {
      throw refusal(
        'wrong-encoding',
        path,
        'is open in the wrong encoding. Close it, or reopen it in its own, and try again.',
        '打开时所用的编码不对。请关闭它，或用正确的编码重新打开后重试。',
      );
    }
    const wasSaved = isSaved(session, path);
    const edits = await compute(file);
    if (edits.length === 0) return;
    if (documents.versionOf(path) !== version) continue;
    refuseReadOnly(path);
    const { applied } = await connection.workspace.applyEdit(session.workspaceEdit([{ file, edits }]));
    if (!applied) continue;
    await waitUntil(() => documents.versionOf(path) !== version);
    if (save && wasSaved && session.options.ownClient)
      await connection.sendRequest(SAVE, { uri: documents.uriOf(path) });
    return;
  }
  throw busy(path);
}

/**
 * Writes closed files on disk, and open ones through the editor. With `save`, a document that had no unsaved text is
 * saved again, because agents read the disk.
 */
export function editorWriter(session: Session, { save }: { readonly save: boolean }): Writer {
  const isOpen = (path: string): boolean => session.files.open.has(path);
  const refuseUnsaved = (path: string): void => {
    if (!isOpen(path) || session.files.isGarbled(path) || isSaved(session, path)) return;
    throw refusal('unsaved', path, 'has unsaved changes. Save it, and try again.', '有未保存的修改。请先保存再重试。');
  };
  const writer: Writer = {
    ...diskWriter,
    async edit(path, compute, options) {
      const isInEditor = isOpen(path) && session.capabilities.workspace?.applyEdit;
      if (!isInEditor || options?.mustBeSaved) refuseUnsaved(path);
      if (!isInEditor) return diskWriter.edit(path, compute, options);
      const edit = (): Promise<void> => editOpenDocument(session, path, compute, save);
      const needsLock = save && session.files.disk.stat(path) !== undefined;
      return refusingFailure(path, needsLock ? () => withLock(realPath(path), edit) : edit);
    },
    async convertToUtf8(path) {
      refuseUnsaved(path);
      return diskWriter.convertToUtf8(path);
    },
    async rename(from, to) {
      refuseUnsaved(from);
      return diskWriter.rename(from, to);
    },
  };
  return observeWriter(writer, { after: (path) => session.workspace.changed([path]) });
}
