import { setTimeout as delay } from 'node:timers/promises';
import { diskWriter, observeWriter, realPath, withLock } from '../service';
import { basename, Refusal, t } from '../service/basics';
import {
  busy,
  cannotRead,
  declaredEncoding,
  editsTowards,
  mergeLines,
  readContent,
  refuseReadOnly,
  refuseUnencodable,
  refusingFailure,
  type ComputeEdits,
  type Writer,
} from '../service/editing';
import { REVERT, SAVE } from '../protocol';
import { arrivalIn } from './arrivals';
import type { Session } from './session';

const ATTEMPTS = 3;
/** How long an editor may take to reload a file that another program wrote, or to report our own edit. */
const CATCH_UP_MS = 1500;

async function waitUntil(isDone: () => boolean): Promise<void> {
  for (const end = Date.now() + CATCH_UP_MS; !isDone() && Date.now() < end;) await delay(10);
}

export function isSaved({ files }: Session, path: string): boolean {
  return readContent(files.disk, path, declaredEncoding(files, path)).file?.text === files.read(path)?.text;
}

function refusal(code: string, path: string, en: string, zh: string): Refusal {
  return new Refusal(code, t(`${basename(path)} ${en}`, `${basename(path)} ${zh}`));
}

/** Replaces the text of an open document, and returns whether that succeeded. */
async function replaceText(session: Session, path: string, text: string): Promise<boolean> {
  const version = session.documents.versionOf(path);
  const file = session.files.read(path);
  const edits = file && editsTowards(file, text);
  if (!file || !edits?.length) return file !== undefined;
  const { applied } = await session.connection.workspace.applyEdit(session.workspaceEdit([{ file, edits }]));
  if (applied) await waitUntil(() => session.documents.versionOf(path) !== version);
  return applied;
}

/**
 * Merges what arrived on the disk into a document's unsaved text. VS Code would still refuse to save it over the newer
 * file, so our client first reloads the document. Its undo history then has the unsaved text, whatever happens next.
 */
async function mergeArrival(
  session: Session,
  path: string,
  { allowConflicts }: { allowConflicts: boolean },
): Promise<void> {
  const { connection, documents, workspace } = session;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const version = documents.versionOf(path);
    const arrival = arrivalIn(workspace, path);
    if (!arrival) return;
    const { text, conflicts } = await arrival.merge();
    const uri = documents.uriOf(path);
    if (conflicts > 0 && !allowConflicts) {
      const name = basename(path);
      const message = t(
        `Nothing was written: ${name} changed on disk in lines that you have edited. Merge the two first.`,
        `未写入任何内容：${name} 在磁盘上的改动与你未保存的修改冲突。请先合并。`,
      );
      throw new Refusal('changed-on-disk', message, { uri });
    }
    const isReverted = session.options.ownClient && (await connection.sendRequest<boolean>(REVERT, { uri, version }));
    if (isReverted) await waitUntil(() => documents.versionOf(path) !== version);
    else if (session.options.ownClient || documents.versionOf(path) !== version) continue;
    // An agent that takes no lock may have written again, or the user may have typed.
    const now = session.files.read(path);
    const { ours } = arrival.versions;
    const isAsMerged = !isReverted || !now || now.text === ours.text;
    const wanted = isAsMerged ? text : mergeLines({ base: ours.text, ours: now.text, theirs: text }).text;
    if (await replaceText(session, path, wanted)) return workspace.documents.markCaughtUp(path);
    if (!isReverted) continue;
    throw refusal(
      'busy',
      path,
      'was reloaded, but your unsaved text could not be put back. Undo brings it back.',
      '已重新加载，但未能放回你未保存的文本。撤销即可找回。',
    );
  }
  throw busy(path);
}

/** Merges the disk's changes into a document. Where both changed a line, both versions get conflict markers. */
export async function mergeFromDisk(session: Session, path: string): Promise<void> {
  await refusingFailure(path, () =>
    withLock(realPath(path), () => mergeArrival(session, path, { allowConflicts: true })),
  );
  session.workspace.changed([path]);
}

/** Edits through the editor, so that undo works and unsaved text survives. */
async function editOpenDocument(session: Session, path: string, compute: ComputeEdits, save: boolean): Promise<void> {
  const { connection, documents } = session;
  const isJustWritten = (): boolean =>
    Math.abs(Date.now() - (session.files.disk.stat(path)?.mtimeMs ?? 0)) < CATCH_UP_MS;
  if (save) await waitUntil(() => !isJustWritten() || isSaved(session, path));
  if (save) await mergeArrival(session, path, { allowConflicts: false });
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
    refuseUnencodable(path, edits.map(({ text }) => text).join(''), file.storage);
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
  const converted = new Set<string>();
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
      // A fix converts in two steps, and the editor has not reloaded the file between them.
      if (!converted.has(path)) refuseUnsaved(path);
      converted.add(path);
      return diskWriter.convertToUtf8(path);
    },
    async rename(from, to) {
      refuseUnsaved(from);
      return diskWriter.rename(from, to);
    },
  };
  return observeWriter(writer, { after: (path) => session.workspace.changed([path]) });
}
