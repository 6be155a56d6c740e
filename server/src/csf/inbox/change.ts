/** The one way in which a command changes an inbox. */
import { Refusal } from '../../core/errors';
import { t } from '../../core/language';
import { MAX_FILE_BYTES, MAX_FILE_MIB } from '../../core/limits';
import type { OperationContext } from '../../core/operation';
import { basename } from '../../core/paths';
import { applyEdits, type TextEdit } from '../../core/text/edits';
import { TextFile } from '../../core/text/textFile';
import type { CsfBox } from '../api';
import type { Root } from '../model/root';
import { castOf } from '../model/settings';
import { parseContext, type ContextFile } from '../model/syntax/contextFile';
import { inboxMissing, refuseIf, whyNotWritable } from './refusals';
import { textUnsafe } from './userText';

export interface Change {
  readonly edits: readonly TextEdit[];
  /** How many entries the box gains, or loses. */
  readonly gain?: number;
}

/** The file after the edits. Throws a refusal if it would be too large to read. */
export function editedFile(file: TextFile, edits: readonly TextEdit[]): TextFile {
  const raw = applyEdits(file, edits);
  if (Buffer.byteLength(raw) <= MAX_FILE_BYTES) return new TextFile(file.path, raw, file.storage);
  const name = basename(file.path);
  throw new Refusal(
    'too-large',
    t(
      `${name} would grow past the limit of ${MAX_FILE_MIB} MiB, so nothing was written.`,
      `${name} 将超过 ${MAX_FILE_MIB} MiB 的上限，因此未写入任何内容。`,
    ),
  );
}

/**
 * The context as a change would leave it. A text that is harmless by itself can still close a fence or a comment that
 * the file left open, and so hide sentinels. Reading the result catches every such case.
 */
export function preview(context: ContextFile, { edits, gain = 0 }: Change): ContextFile {
  const after = parseContext(editedFile(context.file, edits), context.box, context.cast);
  const isIntact =
    after.entries.length === context.entries.length + gain && after.sections.length === context.sections.length;
  if (isIntact && !after.damage) return after;
  const name = basename(context.file.path);
  throw textUnsafe(
    t(
      `This text would change how the rest of ${name} is read. Look for a sentinel in it, or for a code fence or comment that the file leaves open.`,
      `这段文本会改变 ${name} 其余部分的解读。请检查文本中是否有哨兵，或文件中是否有未结束的代码块、注释。`,
    ),
  );
}

/** Runs `compute` on the box as it is under the lock, perhaps more than once, and resolves to what was written. */
export async function changeInbox(
  { files, writer }: OperationContext,
  root: Root,
  box: CsfBox,
  compute: (context: ContextFile) => Change | Promise<Change>,
): Promise<ContextFile> {
  const path = root.contexts[box];
  let after: ContextFile | undefined;
  if (path !== undefined) {
    await writer.edit(path, async (file) => {
      const context = parseContext(file, box, castOf(files, root.folder));
      refuseIf(whyNotWritable(context));
      const change = await compute(context);
      after = preview(context, change);
      return change.edits;
    });
  }
  if (!after) throw inboxMissing(box);
  return after;
}
