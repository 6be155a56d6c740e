/** `MSG:7` and `B-012` in prose, and what they lead to. */
import type { Cursor, Location, Markdown } from '../../core/features';
import type { Files } from '../../core/files/files';
import { compose, t } from '../../core/language';
import { code, plain } from '../../core/markdown/escape';
import { basename, dirname } from '../../core/paths';
import { contains, type Span } from '../../core/text/textFile';
import type { CsfBox } from '../api';
import { sweepRecordsOf } from '../model/numbering';
import { contextOf, rootAbove, workspacePath, type Root } from '../model/root';
import { bugsAt, type Bug } from '../model/workspaceFiles';
import { BOXES } from '../upstream/roles';
import { clipped, threadOf } from './describe';

interface Referent {
  readonly location: Location;
  readonly markdown: Markdown;
}

/** Matches a mention, but not a sentinel. A box may be named first, as in sweep records. */
const MENTION = /(?<![\w@/])(?:(?:(cos|dev) )?MSG[:：](\d+)|(B-\d+))/g;

function messages(files: Files, root: Root, box: CsfBox, number: number): Referent[] {
  const context = contextOf(files, root, box);
  const entry = context?.entries.find((each) => each.number === number);
  if (context && entry) return [{ location: { path: context.file.path, span: entry.span }, markdown: threadOf(entry) }];
  return (sweepRecordsOf(files, root, box).get(`${box}:${number}`) ?? []).map(({ path, span, header }) => {
    const log = code(basename(path));
    const swept = t(`Closed, and swept into ${log}.`, `已闭环，并已清理到 ${log}。`);
    const markdown = compose((say) => `**${plain(clipped(header))}** ${code(`${box}:${number}`)}\n\n${say(swept)}`);
    return { location: { path, span }, markdown };
  });
}

export function bugMarkdown({ id, fields }: Bug): string {
  return [`**${id}**`, '', ...fields.map(([title, text]) => `- ${plain(clipped(`${title}: ${text}`))}`)].join('\n');
}

function bugs(files: Files, root: Root, id: string): Referent[] {
  const path = workspacePath(files, root, 'bugs');
  return bugsAt(files, path)
    .filter((bug) => bug.id === id)
    .map((bug) => ({ location: { path, span: bug.line }, markdown: bugMarkdown(bug) }));
}

export function mentionAt({ files, file, offset }: Cursor): { span: Span; referents: Referent[] } | undefined {
  const line = file.lineAt(offset);
  for (const { 0: text, 1: named, 2: digits, 3: bug, index } of line.text.matchAll(MENTION)) {
    const span = { start: line.start + index, end: line.start + index + text.length };
    const root = contains(span, offset) ? rootAbove(files, dirname(file.path)) : undefined;
    if (!root) continue;
    const boxes = BOXES.filter((box) => box === (named ?? box));
    const referents = bug ? bugs(files, root, bug) : boxes.flatMap((box) => messages(files, root, box, Number(digits)));
    return referents.length > 0 ? { span, referents } : undefined;
  }
  return undefined;
}
