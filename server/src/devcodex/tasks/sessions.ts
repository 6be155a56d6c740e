/** A task's `sessions.md`: its status, and the documents that the user has confirmed. */
import { sha256 } from '../../core/digest';
import { query, type Files, type Query } from '../../core/files/files';
import { canonical, dirname, isInside, join } from '../../core/paths';
import { CHECKPOINTS, CONFIRMED_MARK, SESSIONS_FILE, STATUS_LABEL, STATUS_WORDS } from '../upstream/tasks';
import type { TaskStatus } from '../upstream/tasks';

/** A row `| CP1 | ✅ | DOCUMENT | … | SHA-256 |`. */
export interface Confirmation {
  readonly checkpoint: string;
  readonly document: string;
  readonly digest: string;
}

export interface Sessions {
  readonly status: TaskStatus;
  readonly confirmations: readonly Confirmation[];
}

/** The path in a cell, which is plain, a code span, or a link's text with backslashes before brackets. */
function documentIn(cell: string): string {
  const linkText = /^\[(.*)\]\(.+\)$/.exec(cell)?.[1];
  return linkText === undefined ? cell.replace(/^`|`$/g, '') : linkText.replace(/\\([[\]\\])/g, '$1');
}

function confirmationIn(line: string): Confirmation[] {
  const cells = line.startsWith('|') ? line.split('|').slice(1, -1) : [];
  const [checkpoint = '', state = '', document = '', , written = ''] = cells.map((cell) => cell.trim());
  const digest = written.replace(/^`|`$/g, '').toLowerCase();
  const isConfirmed = CHECKPOINTS.includes(checkpoint) && state.includes(CONFIRMED_MARK);
  return isConfirmed && /^[\da-f]{64}$/.test(digest) ? [{ checkpoint, document: documentIn(document), digest }] : [];
}

/** A parsed `sessions.md`. Undefined for a file that is missing or cannot be read. */
export const sessionsAt: Query<Sessions | undefined> = query((files, path) => {
  const lines = files.read(path)?.text.split('\n');
  if (!lines) return undefined;
  const statusLine = lines.find((line) => STATUS_LABEL.test(line))?.toLowerCase() ?? '';
  const row = STATUS_WORDS.find(({ words }) => words.some((word) => statusLine.includes(word)));
  return { status: row?.status ?? 'active', confirmations: lines.flatMap(confirmationIn) };
});

/** The path of a confirmed document. Undefined if it is missing. A path outside the active root is never opened. */
export function documentPath(
  files: Files,
  activeRoot: string,
  task: string,
  { document }: Confirmation,
): string | undefined {
  if (/^(?:[a-z]:)?[\\/]/i.test(document)) return undefined;
  return [dirname(join(task, SESSIONS_FILE)), task, activeRoot]
    .map((folder) => canonical(document, folder))
    .find((each) => isInside(each, activeRoot) && files.kind(each) !== undefined);
}

/** Whether the document still has the bytes that were confirmed. */
export function stillHolds(files: Files, activeRoot: string, task: string, confirmed: Confirmation): boolean {
  const path = documentPath(files, activeRoot, task, confirmed);
  const content = path === undefined ? undefined : files.bytes(path);
  return content !== undefined && sha256(content) === confirmed.digest;
}
