/** Merging the versions of one message. */
import { changedFlag, conflictLines, mapVersions } from '../../core/text/mergeLines';
import { extendsEntry, isSameText, substanceOf } from '../model/syntax/comparison';
import type { Entry } from '../model/syntax/entry';
import type { ScannedLine } from '../model/syntax/lines';
import type { Cast } from '../upstream/roles';
import { additionsTo, openingOf } from './additions';
import type { Message } from './matching';
import { joinThreads } from './threads';

export interface MergedEntry extends Message {
  /** What goes between the sentinels. */
  readonly lines: readonly string[];
  readonly isConflict: boolean;
}

function ownLines({ lines }: Entry): ScannedLine[] {
  return lines.filter(({ sentinel }) => sentinel?.kind !== 'counter');
}

function asWritten(entry: Entry): string[] {
  return ownLines(entry).map(({ text }) => text);
}

function isAlike(a: Entry, b: Entry): boolean {
  return isSameText(ownLines(a), ownLines(b));
}

function isHeld({ header }: Entry): boolean {
  return header?.hold !== undefined;
}

/** Joins what both sides added; undefined for a conflict. With no base, their common opening serves as the base. */
function joinAdditions(base: Entry | undefined, ours: Entry, theirs: Entry, cast: Cast): readonly string[] | undefined {
  const held = base ? changedFlag(mapVersions({ base, ours, theirs }, isHeld)) : isHeld(ours) || isHeld(theirs);
  const shorter = extendsEntry(ours, theirs) ? theirs : extendsEntry(theirs, ours) ? ours : undefined;
  const ancestor = base ?? shorter;
  const baseLines = ancestor ? substanceOf(ancestor, held) : openingOf(ours, held);
  const inOurs = additionsTo(ancestor ?? ours, ours, held, baseLines);
  const inTheirs = additionsTo(ancestor ?? ours, theirs, held, baseLines);
  if (!inOurs || !inTheirs) return undefined;
  return joinThreads(baseLines, { ...inOurs, entry: ours }, { ...inTheirs, entry: theirs }, cast);
}

function mergeBoth(base: Entry | undefined, ours: Entry, theirs: Entry, cast: Cast): readonly string[] | undefined {
  if (!base) {
    const longer = extendsEntry(ours, theirs) ? ours : extendsEntry(theirs, ours) ? theirs : undefined;
    if (longer && isHeld(ours) === isHeld(theirs)) return asWritten(longer);
  } else {
    // A change of blank lines alone is kept too, so a side that is exactly the base gives way.
    if (asWritten(ours).join('\n') === asWritten(base).join('\n')) return asWritten(theirs);
    if (isAlike(theirs, base) || isAlike(theirs, ours)) return asWritten(ours);
    if (isAlike(ours, base)) return asWritten(theirs);
  }
  return joinAdditions(base, ours, theirs, cast);
}

/** Merges one message; undefined when it is deleted. An entry that one side deleted and the other changed is kept. */
export function mergeEntry(message: Message, cast: Cast): MergedEntry | undefined {
  const { base, ours, theirs } = message;
  if (!ours || !theirs) {
    const kept = ours ?? theirs;
    return kept && !(base && isAlike(kept, base))
      ? { ...message, lines: asWritten(kept), isConflict: false }
      : undefined;
  }
  const lines = mergeBoth(base, ours, theirs, cast);
  return { ...message, lines: lines ?? conflictLines(asWritten(ours), asWritten(theirs)), isConflict: !lines };
}
