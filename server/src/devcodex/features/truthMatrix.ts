/** The truth matrix as a read-only Markdown document. Its argument is a `DevcodexProject`, as JSON. */
import type { WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { compose, t, type Text } from '../../core/language';
import { code, linkToLine, plain } from '../../core/markdown/escape';
import { relative } from '../../core/paths';
import { shortened } from '../../core/text/shorten';
import type { Target } from '../model/layout/target';
import { profileOf } from '../model/resolvedProfile';
import { checkedCounts, checkedText, KIND_NAMES, trustStateOf, truthMatrix } from '../truth/matrix';
import type { TrustState, TruthRow, TruthStatus } from '../truth/matrix';
import { targetIn } from './documents';

const HEAD = t(
  '| Where | Claim | Repository |\n| --- | --- | --- |',
  '| 位置 | 声明 | 仓库中的事实 |\n| --- | --- | --- |',
);
/** The order of the tables: what needs mending comes first. */
const ORDER: readonly TruthStatus[] = ['stale-profile', 'unverifiable', 'intentional-exception', 'aligned'];
const TITLES: Readonly<Record<TruthStatus, Text>> = {
  'stale-profile': t('No longer true', '已不符合事实'),
  unverifiable: t('Cannot be checked', '无法核对'),
  'intentional-exception': t('Suppressed', '已抑制'),
  aligned: t('True', '符合事实'),
};
const VERDICTS: Readonly<Record<TrustState, Text>> = {
  'drift-detected': t('Some claims are no longer true', '有些声明已不符合事实'),
  'partially-unverifiable': t(
    'No false claim was found, but some cannot be checked',
    '未发现不实的声明，但有些无法核对',
  ),
  aligned: t('No false claim was found', '未发现不实的声明'),
};

/** A code span for a table cell. Bars are escaped, because even within a code span a bar would end the cell. */
function codeCell(text: string): string {
  return code(shortened(text)).replaceAll('|', '\\|');
}

function answerOf(files: Files, { home }: Target, { status, actual, sources }: TruthRow['claim']): Text | string {
  if (status === 'stale' && actual === undefined) return t('not found', '不存在');
  const places = sources.map(({ path, span }) => {
    const line = span && files.read(path)?.positionAt(span.start).line;
    return line === undefined ? plain(relative(home, path)) : linkToLine(relative(home, path), path, line + 1);
  });
  return [...(actual === undefined ? [] : [codeCell(actual)]), ...places].join(' ');
}

function tableRow(files: Files, target: Target, { claim, line }: TruthRow): Text {
  const { path, kind, subject, value } = claim;
  const where = linkToLine(`${relative(target.own.folder, path)}:${line}`, path, line);
  const name = subject === undefined || kind === 'script' ? KIND_NAMES[kind] : plain(subject);
  const answer = answerOf(files, target, claim);
  return compose((say) => `| ${where} | ${say(name)} ${codeCell(value)} | ${say(answer)} |`);
}

/** Builds the document with one table per status, so that the tables are narrow enough to stand beside an editor. */
export function truthMatrixDocument({ files }: WorkspaceView, argument: string): Text {
  const target = targetIn(files, argument);
  const rows = truthMatrix(profileOf(files, target));
  const name = plain(target.name);
  const state = trustStateOf(rows);
  const sections = ORDER.flatMap((status) => {
    const members = rows.filter((row) => row.status === status);
    const lines = [HEAD, ...members.map((row) => tableRow(files, target, row))];
    const [first] = members;
    if (!first) return [];
    const route = status === 'aligned' ? [] : [first.correctionRoute];
    const heading = compose((say) => `## ${say(TITLES[status])} (${members.length})`);
    return [heading, ...route, compose((say) => lines.map(say).join('\n'))];
  });
  const blocks = [
    t(`# Truth matrix of ${name}`, `# ${name} 的事实矩阵`),
    compose((say) => `**${say(VERDICTS[state])}** (${code(state)})`),
    checkedText(checkedCounts(rows)),
    ...sections,
  ];
  return compose((say) => `${blocks.map(say).join('\n\n')}\n`);
}
