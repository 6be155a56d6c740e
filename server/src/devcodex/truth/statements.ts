/** What a Markdown file says that might be a claim. Whether it is one depends on the target. */
import { query, type Query } from '../../core/files/files';
import { codeSpans } from '../../core/markdown/inline';
import type { Line, Span } from '../../core/text/textFile';
import { markdownAt } from '../model/documents/markdown';
import { firstVersion, type WrittenVersion } from './versions';

export const CURRENT_VERSION = '当前版本';
export const CURRENT_STAGE = '当前阶段';
/** The labels of a version in any project. */
export const VERSION_LABELS = [CURRENT_VERSION, '当前发布事实', '当前发布基线'];
const DISTRIBUTION = '发布分发';

const LABELS = [...VERSION_LABELS, CURRENT_STAGE, 'tag/publish 触发链', 'registry/tag 验收', '版本语义契约'];
const LABEL = `(?:\\*\\*|__)?(${LABELS.join('|')})(?:\\*\\*|__)?`;
const LABELLED_ROW = new RegExp(`^[\\s>]*\\|?[ \\t]{0,200}${LABEL}\\s*\\|`);
const LABELLED_LINE = new RegExp(`^[\\s>]*(?:(?:[-*+]|\\d{1,9}[.)])\\s+)?${LABEL}\\s*[:：]`);
const DISTRIBUTION_CELL = new RegExp(`\\|\\s*v?\\d+\\.\\d+\\.\\d+\\s+${DISTRIBUTION}\\s*(?=\\|)`, 'g');
/** Few lines pass this, and it is much cheaper than the patterns above. */
const MAY_HOLD_VERSION = new RegExp([...LABELS, DISTRIBUTION].join('|'));
const SCRIPT = /^((npm|pnpm|yarn|bun) run )(\w[\w:.-]*)(?: -- .*)?$/;

export interface Statement {
  readonly value: string;
  readonly span: Span;
}

export interface Statements {
  readonly versions: (WrittenVersion & { readonly label: string })[];
  /** The span is that of the whole command. */
  readonly scripts: (Statement & { readonly runner: string; readonly nameSpan: Span })[];
  readonly paths: Statement[];
}

function versionsIn({ text, start }: Line): Statements['versions'] {
  const row = LABELLED_ROW.exec(text);
  const [lead = '', label] = row ?? LABELLED_LINE.exec(text) ?? [];
  const rest = text.slice(lead.length);
  const labelled =
    label === undefined
      ? undefined
      : firstVersion(row ? (rest.split(/(?<!\\)\|/, 1)[0] ?? '') : rest, start + lead.length);
  const cells = text.includes(DISTRIBUTION) ? [...text.matchAll(DISTRIBUTION_CELL)] : [];
  const distributed = cells.flatMap((cell) => firstVersion(cell[0], start + cell.index) ?? []);
  return [
    ...(label && labelled ? [{ ...labelled, label }] : []),
    ...distributed.map((each) => ({ ...each, label: DISTRIBUTION })),
  ];
}

/** The path that a token names, without its `#anchor` or `:line`. An ellipsis makes it an illustration. */
function pathOf(token: string): string | undefined {
  const path = (token.split('#', 1)[0] ?? '').replace(/:\d{1,9}(?:[-:]\d{1,9})?$/, '');
  const isPath = /^[\w.-][\w./-]*$/.test(path) && path.includes('/') && !path.includes('...');
  return isPath && (path.endsWith('/') || /\.[A-Za-z][A-Za-z0-9]*$/.test(path)) ? path : undefined;
}

/** The path tokens of a cell or a code span that begins at `start` in its file. */
export function pathTokens(text: string, start: number): Statement[] {
  if (!text.includes('/')) return [];
  const paths: Statement[] = [];
  const tokens = /[^\s`()[\]{}<>（）【】,;，；、]+/g;
  for (let token = tokens.exec(text); token; token = tokens.exec(text)) {
    const value = token[0].includes('/') ? pathOf(token[0]) : undefined;
    if (value !== undefined) paths.push({ value, span: { start: start + token.index, end: start + tokens.lastIndex } });
  }
  return paths;
}

export const statementsAt: Query<Statements> = query((files, path) => {
  const found: Statements = { versions: [], scripts: [], paths: [] };
  for (const line of markdownAt(files, path)?.prose ?? []) {
    if (MAY_HOLD_VERSION.test(line.text)) for (const version of versionsIn(line)) found.versions.push(version);
    for (const { text, start, end } of codeSpans(line)) {
      const [, lead = '', runner = '', value] = SCRIPT.exec(text) ?? [];
      if (value !== undefined) {
        const nameSpan = { start: start + lead.length, end: start + lead.length + value.length };
        found.scripts.push({ value, runner, span: { start, end }, nameSpan });
      }
      const [token] = pathTokens(text, start);
      if (token?.span.start === start && token.span.end === end) found.paths.push(token);
    }
  }
  return found;
});
