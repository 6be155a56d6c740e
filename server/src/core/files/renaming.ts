import { Refusal } from '../errors';
import { t, type Text } from '../language';
import { basename } from '../paths';
import type { TextEdit } from '../text/edits';
import type { TextFile } from '../text/textFile';
import type { Files } from './files';
import type { Writer } from './writer';

/** A rename as one change: first all its edits, then its moves. */
export interface Renaming {
  readonly edits: readonly (TextEdit & { readonly path: string })[];
  /** The files or folders to move. */
  readonly moves: readonly { readonly from: string; readonly to: string }[];
  /** What the user must know, and may have to do by hand. */
  readonly notice?: Text;
}

/** Groups the edits by path. An edit that is listed twice counts once. */
export function editsByFile({ edits }: Renaming): Map<string, TextEdit[]> {
  const byFile = new Map<string, TextEdit[]>();
  for (const edit of new Map(edits.map((each) => [`${each.start} ${each.path}`, each])).values()) {
    byFile.set(edit.path, [...(byFile.get(edit.path) ?? []), edit]);
  }
  return byFile;
}

function changedMeanwhile(path: string): Refusal {
  const name = basename(path);
  return new Refusal(
    'outdated',
    t(`Not renamed: ${name} changed meanwhile. Try again.`, `未重命名：${name} 在此期间发生了变化。请重试。`),
  );
}

/** The edits that undo `edits` once those have been applied to `file`. */
function inverseOf(file: TextFile, edits: readonly TextEdit[]): TextEdit[] {
  let shift = 0;
  return edits
    .toSorted((a, b) => a.start - b.start)
    .map((edit) => {
      const start = edit.start + shift;
      shift += edit.text.length - (edit.end - edit.start);
      return { start, end: start + edit.text.length, text: file.slice(edit) };
    });
}

/** Applies all of a rename, or none: when a step fails, those before it are taken back. */
export async function applyRenaming(renaming: Renaming, files: Files, writer: Writer): Promise<void> {
  const changes = [...editsByFile(renaming)].map(([path, edits]) => ({ path, edits, basis: files.read(path) }));
  const editIf = (path: string, expected: string | undefined, edits: readonly TextEdit[]): Promise<void> =>
    writer.edit(path, ({ text }) => {
      if (text !== expected) throw changedMeanwhile(path);
      return edits;
    });
  const undoSteps: (() => Promise<unknown>)[] = [];
  try {
    for (const { path, edits, basis } of changes) {
      await editIf(path, basis?.text, edits);
      const edited = files.read(path)?.text;
      if (basis) undoSteps.unshift(() => editIf(path, edited, inverseOf(basis, edits)));
    }
    for (const { from, to } of renaming.moves) {
      if (!(await writer.rename(from, to))) throw changedMeanwhile(to);
      undoSteps.unshift(() => writer.rename(to, from));
    }
  } catch (error) {
    for (const undo of undoSteps) await undo();
    throw error;
  }
}
