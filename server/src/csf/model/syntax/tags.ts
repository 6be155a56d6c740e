/** The tag with which a reply begins. Spans here count in the line's undecorated text. */
import type { Span } from '../../../core/text/textFile';
import type { Cast, Party } from '../../upstream/roles';

export interface Tag {
  /** Where the reply's own text begins: after the tag, its note and a colon. */
  readonly end: number;
  /** The words after the colon in `[回馈：已完成]`. */
  readonly words: Span | undefined;
  /** The note in parentheses directly after the tag. */
  readonly note: Span | undefined;
  /** The note is the template's guidance. */
  readonly isGuided: boolean;
  /** The tag is `[回馈]` and nothing more. */
  readonly isBare: boolean;
  readonly signer: Party | undefined;
  /** The role in `[回复 CoS]`. */
  readonly answered: Party | undefined;
}

const BRACKETED = /^[[［【]\s*(回馈|反馈|再?回复)([^\]］】]*)[\]］】]/;
const WITH_COLON = /^(回馈)[:：]/;
const AFTER_TAG = /^(\s*)([(（][^)）]*[)）])?\s*(?:[:：]\s*)?/;
const GUIDANCE = /^[(（]\s*对方处理后在此追加\s*[)）]$/;
/** Matches a colon, but not one in a time of day. */
const COLON = /(?<!\d)[:：]|[:：](?!\d)/;
/** The inline, reference and defining forms of a Markdown link, after its text. */
const LINK_TAIL = /^(?:\([^)]*\)|\[[^\]]*\]|: \S*[./]\S+$)/;
const PATH_IN_PARENTHESES = /^\((?:[#<]|[^\s)]*(?:[^\d\s)]\/|\/[^\d\s)]|\.[a-z]))[^)]*\)/i;

/** Whether a seeming tag is a link: it has longer text, as in `[回馈表单](表单)`, or a path. `[回馈](Dev)` is a tag. */
function isLink(tag: string, suffix: string, after: string, cast: Cast): boolean {
  if (!tag.startsWith('[') || !tag.endsWith(']')) return false;
  const isLongerWord = /^\p{L}/u.test(suffix) && !cast.read(suffix.trim());
  return (isLongerWord ? LINK_TAIL : PATH_IN_PARENTHESES).test(after);
}

/** The role that is answered, which directly follows `回复`. A role after a dash is the signer instead. */
function answeredIn(keyword: string, suffix: string, cast: Cast): string | undefined {
  const [, name = ''] = /^\s*(?:[@给]\s*)?([a-z]+|\p{L}+)/iu.exec(suffix) ?? [];
  return keyword.endsWith('回复') && cast.read(name) ? name : undefined;
}

export function readTag(plain: string, cast: Cast): Tag | undefined {
  const [tag, keyword = '', suffix = ''] = BRACKETED.exec(plain) ?? WITH_COLON.exec(plain) ?? [];
  if (tag === undefined || isLink(tag, suffix, plain.slice(tag.length), cast)) return undefined;
  const [afterTag = '', gap = '', note = ''] = AFTER_TAG.exec(plain.slice(tag.length)) ?? [];

  const colon = suffix.search(COLON);
  const afterColon = colon === -1 ? '' : suffix.slice(colon + 1).trimStart();
  // `[回馈：Dev]` is a signature, but a sentence that names a role is not.
  const hasWords = afterColon !== '' && !cast.read(afterColon.trim());
  const label = hasWords ? suffix.slice(0, colon) : suffix;
  const answered = answeredIn(keyword, label, cast);
  const noteStart = tag.length + gap.length;
  return {
    end: tag.length + afterTag.length,
    words: hasWords ? { start: tag.length - 1 - afterColon.length, end: tag.length - 1 } : undefined,
    note: note ? { start: noteStart, end: noteStart + note.length } : undefined,
    isGuided: GUIDANCE.test(note),
    isBare: keyword === '回馈' && suffix.trim() === '' && BRACKETED.test(tag),
    signer: cast.firstIn(label.replace(answered ?? '', '')),
    answered: answered && cast.read(answered),
  };
}
