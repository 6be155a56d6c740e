/** Half-typed code seldom parses, so completion reads a draft of the file in which it is finished. */
import type { Cursor } from '../../../core/features';
import type { Files } from '../../../core/files/files';
import { TextFile, type Span } from '../../../core/text/textFile';
import { helperFinder, Profile } from '../../model/profile';
import { Source } from '../../model/syntax/source';
import { sourceIn } from '../cursor';

const WORD_START = /[\p{ID_Continue}$]*$/u;
const WORD_END = /^[\p{ID_Continue}$]*/u;
/** How far to search for the ends of a name. The limit keeps the search short on a line of any length. */
const MAX_WORD = 200;
/** The name that the draft holds where the author has typed none yet. */
const STAND_IN = 'x';

export interface Draft {
  /** The profile of the draft. The cursor's file has its real text up to the end of `word`. */
  readonly profile: Profile;
  /** The name around the cursor in the real file. It may be empty. */
  readonly word: Span;
  /** The text that was added after the name to finish the code. */
  readonly ending: string;
  /** How many characters longer the draft is than the real file. */
  readonly added: number;
}

/** The endings that may finish the code, judged by the text before the name on its line. */
function endingsAfter(before: string): string[] {
  const quote = /(["'`])[^"'`]*$/.exec(before)?.[1];
  const inTag = /<[^>]*$|^\s*(?:[\w-]+=.*)?$/.test(before);
  const ofString = quote === undefined ? [] : [quote, `${quote},`, `${quote}]`, ...(inTag ? [`${quote} />`] : [])];
  return ['', ...(inTag ? [' />'] : []), ',', ...ofString, '}'];
}

/** The profile as it would be with another text in its own file, or in one of its helpers. */
function withDraft(files: Files, { file, path }: Profile, draft: TextFile): Profile {
  const find = helperFinder(files, path);
  if (draft.path === path) return new Profile(draft, find);
  return new Profile(file, (importer, specifier) => {
    const helper = find(importer, specifier);
    return helper?.path === draft.path ? new Source(draft) : helper;
  });
}

/** Finishes the code at the cursor with the ending that leaves the fewest errors, so other errors do no harm. */
export function draftAt({ files, file, offset }: Cursor, current: Profile): Draft | undefined {
  const { text, path } = file;
  const start = offset - (WORD_START.exec(text.slice(Math.max(0, offset - MAX_WORD), offset))?.[0].length ?? 0);
  const end = offset + (WORD_END.exec(text.slice(offset, offset + MAX_WORD))?.[0].length ?? 0);
  const name = start === end ? STAND_IN : '';
  let best: Draft | undefined;
  let fewestErrors = Infinity;
  for (const ending of endingsAfter(text.slice(Math.max(file.lineAt(start).start, start - MAX_WORD), start))) {
    const added = name + ending;
    const profile =
      added === ''
        ? current
        : withDraft(files, current, new TextFile(path, text.slice(0, end) + added + text.slice(end)));
    const source = sourceIn(profile, path);
    if (!source || source.tooDeepAt !== undefined) continue;
    if (source.errors.length < fewestErrors) {
      best = { profile, word: { start, end }, ending, added: added.length };
      fewestErrors = source.errors.length;
    }
    if (fewestErrors === 0) break;
  }
  return best;
}
