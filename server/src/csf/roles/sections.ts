/** Which parts of a context a role may write, and which of them changed. */
import type { CsfChangedFile, CsfRole } from '../api';
import { isSameText } from '../model/syntax/comparison';
import { linesOfSections, type ContextFile } from '../model/syntax/contextFile';
import { isBlank, type ScannedLine } from '../model/syntax/lines';
import { INBOX } from '../model/syntax/sections';
import type { Revision } from './scope';

/** The sections that an AI role may write in the other's context. */
export function sharedSections(role: CsfRole): string[] {
  return role === 'cos' ? [INBOX, 'B'] : [INBOX];
}

function linesIn(context: ContextFile, id: string | null): ScannedLine[] {
  const inSections = new Set(
    linesOfSections(context, ...(id === null ? context.sections.map((each) => each.id) : [id])),
  );
  return context.lines.filter((line) => !isBlank(line) && inSections.has(line) === (id !== null));
}

export function changedSections(role: CsfRole, { before, after }: Revision): CsfChangedFile['sections'] {
  const ids = new Set([null, ...[...after.sections, ...before.sections].map(({ id }) => id)]);
  return [...ids].flatMap((id) => {
    const was = linesIn(before, id);
    const is = linesIn(after, id);
    if (isSameText(was, is)) return [];
    const differing = is.find(({ text }, index) => text.trimEnd() !== was[index]?.text.trimEnd()) ?? is.at(-1);
    const isAllowed = role === 'owner' || role === after.box || (id !== null && sharedSections(role).includes(id));
    return [{ id, line: differing ? differing.index + 1 : null, isAllowed }];
  });
}
