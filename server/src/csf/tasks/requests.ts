/** Which acceptance request belongs to which row of the progress table. */
import type { Files } from '../../core/files/files';
import type { SweepRecord } from '../model/logs';
import { sweepRecordsOf } from '../model/numbering';
import { RowNames, type Task } from '../model/progress';
import { contextOf, type Root } from '../model/root';
import { sweptEntry } from '../model/sweptEntries';
import type { ContextFile } from '../model/syntax/contextFile';
import type { Entry } from '../model/syntax/entry';
import { isAcceptanceRequest } from '../model/syntax/header';

export interface Request {
  readonly entry: Entry;
  readonly isSwept: boolean;
}

export function isAccepted(request: Request | undefined): boolean {
  return request?.entry.verdict === 'ok' || request?.entry.verdict === 'changed';
}

export function isAnswerable(request: Request | undefined): boolean {
  return request !== undefined && !request.isSwept && request.entry.state !== 'closed';
}

/** Whether a request still waits for CoS's first verdict. */
export function isPending(request: Request | undefined): boolean {
  return isAnswerable(request) && request?.entry.verdict === undefined;
}

/** A row's key, or its whole first cell where the key would name other rows too. */
export function shortNameOf(task: Task, tasks: readonly Task[]): string {
  const [only, another] = new RowNames(tasks).named(task.key);
  return only === task && !another ? task.key : task.title;
}

/** The rows that a request is about: those in its subject, first without its asides; else the only row in its body. */
function rowsOf({ subject, body }: Entry, names: RowNames<Task>): Task[] {
  const rowsIn = (text: string): Task[] => [
    ...new Set(names.mentionedIn(text).mentions.flatMap((rows) => (rows.length === 1 ? rows : []))),
  ];
  const node = subject.replace(/^节点 (.+) 完成，请验收$/, '$1');
  const exact = names.named(node);
  if (exact.length === 1) return [...exact];
  const named = [node.replace(/[(（][^)）]*[)）]/g, ' '), node].map(rowsIn).find((rows) => rows.length > 0);
  const inBody = named ? [] : rowsIn(body.map(({ plain }) => plain).join('\n'));
  return named ?? (inBody.length === 1 ? inBody : []);
}

/** The parsed entry of each sweep record, kept so that typing in a context does not parse the logs again. */
const readRecords = new WeakMap<SweepRecord, Entry | undefined>();

function sweptEntries(files: Files, root: Root, cos: ContextFile): Entry[] {
  return [...sweepRecordsOf(files, root, 'cos')].flatMap(([id, records]) => {
    const record = records.at(-1);
    if (!record || !id.startsWith('cos:')) return [];
    if (!readRecords.has(record)) readRecords.set(record, sweptEntry(record, 'cos', cos.cast));
    return readRecords.get(record) ?? [];
  });
}

/** Each row's newest request, in CoS's inbox or in a sweep record. */
export function requestsFor(
  tasks: readonly Task[],
  files: Files,
  root: Root,
  cos = contextOf(files, root, 'cos'),
): Map<Task, Request> {
  if (!cos || tasks.length === 0) return new Map();
  const names = new RowNames(tasks);
  const requests = [
    ...sweptEntries(files, root, cos).map((entry) => ({ entry, isSwept: true })),
    ...cos.entries.map((entry) => ({ entry, isSwept: false })),
  ]
    .filter(({ entry }) => isAcceptanceRequest(entry))
    .sort((a, b) => a.entry.number - b.entry.number);
  return new Map(requests.flatMap((request) => rowsOf(request.entry, names).map((task) => [task, request] as const)));
}
