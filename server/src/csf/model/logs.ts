/** Sweep records: what is left of an entry in its role's log, once the entry has gone from the inbox. */
import { query, type Files } from '../../core/files/files';
import { fencedLines } from '../../core/markdown/blocks';
import { child } from '../../core/paths';
import type { Span, TextFile } from '../../core/text/textFile';
import type { CsfBox } from '../api';
import type { Context } from './syntax/context';
import { undecorated } from './syntax/decoration';
import type { Entry } from './syntax/entry';
import { headerText, isHeader, readHeader } from './syntax/header';
import { isBlank } from './syntax/lines';

export interface SweepRecord {
  readonly path: string;
  /** Its first line. */
  readonly span: Span;
  readonly number: number;
  /** The entry's header line, as it was written. */
  readonly header: string;
}

/** By entry id, such as `dev:7`. */
export type SweepRecords = ReadonlyMap<string, readonly SweepRecord[]>;

const RECORD = /^\s*[-*+]\s+已闭环\s+(cos|dev)\s+MSG[:：](\d{1,15})\s*[|｜](.*)$/i;

export function recordLines(box: CsfBox, { number, headerLine, lines }: Entry): [string, ...string[]] {
  const further = lines.filter((line) => line !== headerLine && !isBlank(line));
  return [
    `- 已闭环 ${box} MSG:${number} | ${headerLine?.text.trim() ?? ''}`,
    ...further.map(({ text }) => `  > ${text}`),
  ];
}

function recordsIn(file: TextFile | undefined): [id: string, record: SweepRecord][] {
  if (!file?.text.includes('已闭环')) return [];
  const lines = file.lines();
  // A record quotes its entry's fences. Those must not pair with one that the log left open.
  const fenced = fencedLines(
    lines.map((line) => (line.text.startsWith('  >') ? { text: '' } : line)),
    'text',
  );
  return lines.flatMap(({ text, start, end, index }) => {
    const [, box, digits, header = ''] = (fenced[index] ? undefined : RECORD.exec(text)) ?? [];
    if (box === undefined) return [];
    const record = { path: file.path, span: { start, end }, number: Number(digits), header: header.trim() };
    return [[`${box.toLowerCase()}:${record.number}`, record]];
  });
}

const recordsAt = query((files, path) => recordsIn(files.read(path)));

export function markdownFilesIn(files: Files, folder: string): string[] {
  return files
    .list(folder)
    .flatMap(({ name, kind }) => (kind === 'file' && /\.md$/i.test(name) ? [child(folder, name)] : []));
}

export const recordsInFolder = query((files, folder): SweepRecords => {
  const records = new Map<string, SweepRecord[]>();
  for (const [id, record] of markdownFilesIn(files, folder).flatMap((path) => recordsAt(files, path))) {
    const list = records.get(id) ?? [];
    list.push(record);
    records.set(id, list);
  }
  return records;
});

/** A record that gives this number to another message. Decoration, spelling and `hold-` make no other message. */
export function conflictingRecord(
  records: SweepRecords,
  { box, cast }: Context,
  number: number,
  headerLine: string,
): SweepRecord | undefined {
  const identity = (line: string): string => {
    const read = readHeader(undecorated(line), cast);
    return isHeader(read) ? headerText(read) : undecorated(line);
  };
  return records.get(`${box}:${number}`)?.find(({ header }) => identity(header) !== identity(headerLine));
}

/** The role's log with the highest session number, else the one that we would create. */
export function currentLog(files: Files, folder: string, box: CsfBox): string {
  const pattern = new RegExp(`/${box}log-(\\d+)[^/]*$`, 'i');
  const numbered = markdownFilesIn(files, folder)
    .map((path) => ({ path, session: Number(pattern.exec(path)?.[1]) }))
    .filter(({ session }) => !Number.isNaN(session))
    .sort((a, b) => a.session - b.session);
  return numbered.at(-1)?.path ?? child(folder, `${box}log-inbox.md`);
}
