/** What a user's prompt says about its scope. */
import { basename } from '../../../core/paths';
import type { Span } from '../../../core/text/textFile';

const EXEMPTION_WORDS = ['workspace', 'monorepo', '全工作区', 'all projects', '所有项目'];

const NEGATION =
  /(?:不要|别|勿|禁止|无需|不|\b(?:don['’]t|never|without|not|no))\s*(?:(?:扫描|处理|覆盖|使用|\b(?:scan|process|cover|use))\s*)?(?:\bthe\s*)?$/;
const BEFORE_A_NAME = /(?:\b(?:in|for|project)\s+|项目\s*)$/;
const AFTER_A_NAME = /^(?:\/|\s+project\b|\s*(?:项目|的|中|里|下))/;
/** How much text beside a word is read: more than the longest phrase that matters. It keeps the search linear. */
const REACH = 64;

interface Occurrence extends Span {
  readonly before: string;
  readonly after: string;
}

/** The places where a word is not part of a longer name. A full stop that ends a sentence is no name character. */
function occurrences(text: string, word: string): Occurrence[] {
  const found: Occurrence[] = [];
  for (let start = text.indexOf(word); start !== -1; start = text.indexOf(word, start + 1)) {
    const end = start + word.length;
    const before = text.slice(Math.max(0, start - REACH), start);
    const after = text.slice(end, end + REACH);
    const isGlued = /^[\w.-]/.test(word) && (/[\w.-]$/.test(before) || /^\.*[\w-]/.test(after));
    if (!isGlued) found.push({ start, end, before, after });
  }
  return found;
}

export function isExemptionWord(word: string): boolean {
  return EXEMPTION_WORDS.includes(word.toLowerCase());
}

/** Whether the prompt asks for the whole workspace, with one of `EXEMPTION_WORDS` that is not negated. */
export function asksForWorkspace(prompt: string): boolean {
  const text = prompt.toLowerCase();
  return EXEMPTION_WORDS.some((word) => occurrences(text, word).some(({ before }) => !NEGATION.test(before)));
}

/** The projects that the prompt mentions. `apps/web/` mentions that project, and not `libs/web` as well. */
export function mentionedProjects(prompt: string, names: readonly string[]): string[] {
  const text = prompt.toLowerCase();
  const mentions = names.flatMap((name) =>
    [...new Set([name, basename(name)])]
      .flatMap((word) => occurrences(text, word.toLowerCase()))
      .filter(({ before, after }) => BEFORE_A_NAME.test(before) || AFTER_A_NAME.test(after))
      .map(({ start, end }) => ({ name, start, end })),
  );
  const earliestStart = new Map<number, number>();
  const latestEnd = new Map<number, number>();
  for (const { start, end } of mentions) {
    earliestStart.set(end, Math.min(start, earliestStart.get(end) ?? start));
    latestEnd.set(start, Math.max(end, latestEnd.get(start) ?? end));
  }
  const whole = mentions.filter(({ start, end }) => earliestStart.get(end) === start && latestEnd.get(start) === end);
  return [...new Set(whole.map(({ name }) => name))];
}
