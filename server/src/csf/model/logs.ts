/** Sweep records: what is left of an entry in its role's log, once the entry has gone from the inbox. */
import { query, type Files } from '../../core/files/files';
import { fencedLines } from '../../core/markdown/blocks';
import { child, dirname, join, relative } from '../../core/paths';
import type { Line, Span, TextFile } from '../../core/text/textFile';
import type { CsfBox } from '../api';
import type { Entry } from './syntax/entry';
import { isBlank } from './syntax/lines';

export interface SweepRecord {
  readonly path: string;
  /** The record's first line. */
  readonly span: Span;
  /** The entry's id, such as `dev:7`. */
  readonly id: string;
  readonly number: number;
  /** The entry's header line, as it was written. */
  readonly header: string;
  /** The entry's further lines. */
  readonly lines: readonly string[];
  /** The folder of the entry's root. A record names it only in a log folder that several roots share. */
  readonly root: string | undefined;
}

/** By entry id. */
export type SweepRecords = ReadonlyMap<string, readonly SweepRecord[]>;

const RECORD = /^\s*[-*+]\s+已闭环\s+(cos|dev)\s+MSG[:：](\d{1,15})\s*[|｜](.*)$/is;
const ROOT_NOTE = /^ {2}<!-- root: (.+) -->\s*$/;
const QUOTE = '  > ';
/** Matches the start of a quoted line, loosely: a Markdown formatter may indent the quote anew, and add empty lines. */
const QUOTED = /^\s+>(?: |$)/;

function furtherLines({ headerLine, lines }: Entry): string[] {
  return lines.filter((line) => line !== headerLine && !isBlank(line)).map(({ text }) => text);
}

/** The lines of an entry's sweep record. `root` is written relative to the log, so that the project can be moved. */
export function recordLines(box: CsfBox, entry: Entry, log: string, root: string | undefined): string[] {
  return [
    `- 已闭环 ${box} MSG:${entry.number} | ${entry.headerLine?.text.trim() ?? ''}`,
    ...(root === undefined ? [] : [`  <!-- root: ${relative(dirname(log), root) || '.'} -->`]),
    ...furtherLines(entry).map((text) => QUOTE + text),
  ];
}

/** Whether a record holds every line of an entry. Only then may the entry go without a new one. */
export function isWholeRecordOf(entry: Entry, { id, header, lines }: SweepRecord): boolean {
  const joined = (texts: readonly string[]): string => texts.map((text) => text.trimEnd()).join('\n');
  const isSameHeader = header === (entry.headerLine?.text.trim() ?? '');
  return id === entry.id && isSameHeader && joined(lines) === joined(furtherLines(entry));
}

function quotedFrom(lines: readonly Line[], first: number): string[] {
  let end = first;
  while (QUOTED.test(lines[end]?.text ?? '')) end++;
  return lines.slice(first, end).map(({ text }) => text.replace(QUOTED, ''));
}

export function recordsIn(file: TextFile | undefined): SweepRecord[] {
  if (!file?.text.includes('已闭环')) return [];
  const { path } = file;
  const lines = file.lines();
  // A record quotes its entry's fences. Those must not pair with one that the log left open.
  const fenced = fencedLines(
    lines.map((line) => (QUOTED.test(line.text) ? { text: '' } : line)),
    'text',
  );
  return lines.flatMap(({ text, start, end, index }) => {
    const [, box, digits, header = ''] = (fenced[index] ? undefined : RECORD.exec(text)) ?? [];
    if (box === undefined) return [];
    const [, root] = ROOT_NOTE.exec(lines[index + 1]?.text ?? '') ?? [];
    const number = Number(digits);
    return {
      path,
      span: { start, end },
      id: `${box.toLowerCase()}:${number}`,
      number,
      header: header.trim(),
      lines: quotedFrom(lines, index + (root === undefined ? 1 : 2)),
      root: root === undefined ? undefined : join(dirname(path), root),
    };
  });
}

export function byId(records: readonly SweepRecord[]): SweepRecords {
  const groups = new Map<string, SweepRecord[]>();
  for (const record of records) {
    const group = groups.get(record.id) ?? [];
    group.push(record);
    groups.set(record.id, group);
  }
  return groups;
}

const recordsAt = query((files, path) => recordsIn(files.read(path)));

export function markdownFilesIn(files: Files, folder: string): string[] {
  return files
    .list(folder)
    .flatMap(({ name, kind }) => (kind === 'file' && /\.md$/i.test(name) ? [child(folder, name)] : []));
}

/** The sweep records in a log folder, whichever root they belong to. */
export const recordsInFolder = query((files, folder) =>
  byId(markdownFilesIn(files, folder).flatMap((path) => recordsAt(files, path))),
);

/** The role's log with the highest session number, else the one that we would create. */
export function currentLog(files: Files, folder: string, box: CsfBox): string {
  const pattern = new RegExp(`/${box}log-(\\d+)[^/]*$`, 'i');
  const numbered = markdownFilesIn(files, folder)
    .map((path) => ({ path, session: Number(pattern.exec(path)?.[1]) }))
    .filter(({ session }) => !Number.isNaN(session))
    .sort((a, b) => a.session - b.session);
  return numbered.at(-1)?.path ?? child(folder, `${box}log-inbox.md`);
}
