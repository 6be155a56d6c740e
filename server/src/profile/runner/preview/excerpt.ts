/** One section of a preview, a page at a time: a real history alone can pass what an agent's host accepts. */
import { WrongCall } from '../../../core/errors';
import { localize, t, type Language } from '../../../core/language';
import type { ProfileExcerpt, ProfilePreview } from '../api';
import { sectionLines } from './format';

const PAGE_LENGTH = 20_000;

/** Splits a text into pages. A page ends at a line end, unless one line fills it. */
function pagesOf(text: string): string[] {
  return (
    text.match(new RegExp(`[^]{1,${PAGE_LENGTH}}$|[^]{0,${PAGE_LENGTH - 1}}\\n|[^]{${PAGE_LENGTH}}`, 'gu')) ?? ['']
  );
}

export function excerptOf(
  preview: ProfilePreview,
  section: ProfileExcerpt['section'],
  page: number,
  language: Language,
): ProfileExcerpt {
  const { key, file, turn, sections, notes } = preview;
  const lines = sectionLines(preview, section).map((line) => localize(line, language));
  const pages = pagesOf(lines.join('\n'));
  const text = pages[page - 1];
  if (text !== undefined) return { key, file, turn, sections, notes, section, page, pages: pages.length, text };
  throw new WrongCall(
    t(`There is no page ${page}: the last is ${pages.length}.`, `没有第 ${page} 页，最后一页是第 ${pages.length} 页。`),
  );
}

export function excerptText({ text, page, pages }: ProfileExcerpt, language: Language): string {
  const place = t(`(page ${page} of ${pages})`, `（第 ${page} 页，共 ${pages} 页）`);
  return pages === 1 ? text : `${text}\n${localize(place, language)}`;
}
