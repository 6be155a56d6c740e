/** A snapshot is the rendered prompt as Markdown, which people read in a review. */
import { t, type Text } from '../../core/language';
import { codeBlock } from '../../core/markdown/escape';
import type { OperationContext } from '../../core/operation';
import { relative } from '../../core/paths';
import { editsTowards } from '../../core/text/difference';
import { escapeRegExp } from '../../core/text/regExp';
import { unifiedDiff } from '../../core/text/unifiedDiff';
import type { ProfilePreview } from '../runner/api';
import { partsOf } from '../runner/preview/parts';
import type { Installation } from '../workspace/roots';
import type { Miss } from './expectations';

const HEADER = '<!-- Agent Contracts profile snapshot, version 1 -->';
/** The most lines of a diff that are shown. The first snapshot of a large prompt would bury every other result. */
const MAX_DIFF_LINES = 200;
const CONTEXT_LINES = 3;

/** A preview's snapshot. It names no profile and no local folder, so it survives a rename and another checkout. */
export function snapshotText(preview: ProfilePreview, { workspace, app }: Installation): string {
  const blocks = partsOf(preview).map(({ title, text }) => `## ${title}\n\n${codeBlock(text)}`);
  let text = [HEADER, ...blocks].join('\n\n');
  for (const [name, folder] of Object.entries({ workspace, app }).sort((a, b) => b[1].length - a[1].length)) {
    // A short folder such as /app also occurs in ordinary prose, so it counts only as the start of a path.
    const spellings = [folder, folder.replaceAll('/', '\\')].map(escapeRegExp).join('|');
    text = text.replace(new RegExp(`(?<![\\w./\\\\-])(?:${spellings})(?![\\w-])`, 'g'), `[${name}]`);
  }
  // Lone surrogates, carriage returns and NULs are replaced, since a file would not give them back as written.
  return `${Buffer.from(text).toString().replace(/\r\n?/g, '\n').replaceAll('\0', '␀')}\n`;
}

function shortened(diff: string): string {
  const lines = diff.split('\n');
  const rest = lines.length - MAX_DIFF_LINES;
  return rest > 0 ? [...lines.slice(0, MAX_DIFF_LINES), `… (+${rest})`].join('\n') : diff;
}

/** Cuts two texts to the lines around their changes, because an editor opens a test's diff at its top. */
function fromFirstToLastChange(expected: string, actual: string): { expected: string; actual: string } {
  const before = expected.trimEnd().split('\n');
  const after = actual.trimEnd().split('\n');
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const cut = (lines: string[]): string =>
    lines.slice(Math.max(0, head - CONTEXT_LINES), lines.length - Math.max(0, tail - CONTEXT_LINES)).join('\n');
  return { expected: cut(before), actual: cut(after) };
}

export function snapshotMiss(path: string, actual: string, { files, cwd }: OperationContext): Miss | undefined {
  const name = relative(cwd, path);
  const expected = files.read(path)?.text;
  if (expected?.trimEnd() === actual.trimEnd()) return undefined;
  const reason = files.failure(path)?.reason;
  const absence: Text = reason
    ? t(`The snapshot cannot be read: ${reason.en}.`, `无法读取快照：${reason.zh}。`)
    : t('There is no snapshot yet.', '还没有快照。');
  const diff = unifiedDiff({ name, text: expected?.trimEnd() ?? '' }, { name: 'prompt', text: actual.trimEnd() });
  return {
    expect: 'snapshot',
    message: expected === undefined ? absence : t('The prompt differs from its snapshot.', '提示词与快照不一致。'),
    diff: shortened(diff),
    texts: fromFirstToLastChange(expected ?? '', actual),
  };
}

export function writeSnapshot(path: string, text: string, { writer }: OperationContext): Promise<void> {
  return writer.edit(path, (file) => editsTowards(file, text), { create: true });
}
