/** A relative Markdown link that leads out of the profile folder. */
import { percentDecoded } from '../../../core/markdown/inline';
import { isInside, join } from '../../../core/paths';
import type { Claim } from '../claim';
import { hasPlaceholder, isDisowned } from '../page/hedges';
import { spanIn } from '../page/labels';
import type { Page, ProseLine } from '../page/page';
import { pathVerdict } from '../repository/paths';
import type { Survey } from './kind';

/** `[text](../a.md "title")`, `[text](<../a b.md>)` and `[name]: ../a.md`. Only a path with `..` can lead out. */
const TARGET =
  /(\]\(\s*<?|^ {0,3}\[[^\]^]+\]:\s*<?)((?<=<)(?:\.\/)?\.\.[/\\][^<>#?]*|(?:\.\/)?\.\.[/\\](?:[^\s()#?]|\([^\s()]*\))*)/g;

const POSSIBLE_PATH = /^[^\0]{1,500}$/;

function claimsIn(page: Page, line: ProseLine, { profile: { target }, repository }: Survey): Claim[] {
  const from = target.own.folder;
  return [...line.text.matchAll(TARGET)].flatMap(({ 1: lead = '', 2: written = '', index }) => {
    const span = spanIn(line, index + lead.length, written);
    const value = percentDecoded(written)
      .replace(/\\(?=[\w.])/g, '/')
      .replace(/:\d+$/, '');
    const isQuoted = line.spans.some(({ start, end }) => start <= span.start && span.start < end);
    if (
      isQuoted ||
      !POSSIBLE_PATH.test(value) ||
      hasPlaceholder(value) ||
      isInside(join(from, value), from) ||
      isDisowned(line, span)
    )
      return [];
    const verdict = pathVerdict(repository, value, [from]);
    return verdict ? [{ kind: 'path', path: page.path, span, value, from, form: 'link', ...verdict } as const] : [];
  });
}

export function linkClaims(page: Page, survey: Survey): Claim[] {
  return [...page.lines.values()]
    .filter(({ text }) => text.includes('..'))
    .flatMap((line) => claimsIn(page, line, survey));
}
