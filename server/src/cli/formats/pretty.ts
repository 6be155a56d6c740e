import { SEVERITIES, SEVERITY_NAMES, type Diagnostic, type Severity, type SourceLine } from '../../service';
import { harmless, relative, shortened, shortenedAtStart, t, type Text } from '../../service/basics';
import type { Style, Terminal } from '../terminal';
import { widthOf } from '../width';
import type { CheckReport, Format } from './format';

const COLOURS: Readonly<Record<Severity, Style>> = { error: 'red', warning: 'yellow', info: 'blue', hint: 'dim' };
/** How much of a long line is shown before, in and after the finding. */
const SHOWN = { before: 60, marked: 80, after: 40 };

function oneLine(text: string): string {
  return harmless(text).replaceAll('\t', '  ').replaceAll('\n', ' ');
}

function excerpt(source: SourceLine, { range, severity }: Diagnostic, { paint }: Terminal): string[] {
  const before = oneLine(shortenedAtStart(source.before, SHOWN.before));
  const marked = oneLine(shortened(source.marked, SHOWN.marked));
  const after = source.marked.length > SHOWN.marked ? '' : oneLine(shortened(source.after, SHOWN.after));
  if (`${before}${marked}${after}`.trim() === '') return [];
  const number = String(range.start.line + 1).padStart(5);
  const marker = paint(COLOURS[severity], '^'.repeat(Math.max(1, widthOf(marked))));
  return [
    `${paint('dim', `${number} |`)} ${before}${marked}${after}`,
    `${paint('dim', `${' '.repeat(number.length)} |`)} ${' '.repeat(widthOf(before))}${marker}`,
  ];
}

function block(diagnostic: Diagnostic, { sourceLines }: CheckReport, terminal: Terminal): string {
  const { path, range, severity, message, rule } = diagnostic;
  const { paint } = terminal;
  const place = `${oneLine(relative(terminal.io.cwd, path))}:${range.start.line + 1}:${range.start.character + 1}`;
  const source = sourceLines.of(diagnostic);
  return [
    `${paint('bold', place)} ${paint(COLOURS[severity], terminal.say(SEVERITY_NAMES[severity]))} ${paint('dim', rule)}`,
    `  ${oneLine(terminal.say(message))}`,
    ...(source ? excerpt(source, diagnostic, terminal) : []),
    '',
  ].join('\n');
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 || noun === 'info' ? '' : noun.endsWith('x') ? 'es' : 's'}`;
}

function totals({ diagnostics, fileCount }: CheckReport): Text {
  if (fileCount === 0 && diagnostics.length === 0) {
    return t(
      'Found no NeuroBook profile, DevCodex or CSF file to check.',
      '没有找到可检查的 NeuroBook Profile、DevCodex 或 CSF 文件。',
    );
  }
  const counts = SEVERITIES.toReversed()
    .map((severity) => ({
      name: SEVERITY_NAMES[severity],
      count: diagnostics.filter((each) => each.severity === severity).length,
    }))
    .filter(({ count }) => count > 0);
  return t(
    `Checked ${counted(fileCount, 'file')}: ${counts.map(({ name, count }) => counted(count, name.en)).join(', ') || 'no findings'}.`,
    `已检查 ${fileCount} 个文件：${counts.map(({ name, count }) => `${count} 个${name.zh}`).join('，') || '没有发现问题'}。`,
  );
}

function summary(report: CheckReport): Text[] {
  const has = ({ fixes }: Diagnostic, safety: string): boolean => fixes.some((fix) => fix.safety === safety);
  const safe = report.diagnostics.filter((each) => has(each, 'safe')).length;
  const unsafe = report.diagnostics.filter((each) => has(each, 'unsafe') && !has(each, 'safe')).length;
  const { fixed, baselined = 0 } = report;
  return [
    fixed && t(`Applied ${counted(fixed.applied, 'fix')}.`, `已应用 ${fixed.applied} 处修复。`),
    totals(report),
    baselined > 0 && t(`The baseline holds back ${baselined} more.`, `另有 ${baselined} 个已记入基线。`),
    safe > 0 && t(`--fix mends ${safe}.`, `--fix 可修复 ${safe} 个。`),
    unsafe > 0 &&
      t(
        `--fix-unsafe offers a change for ${unsafe}${safe > 0 ? ' more' : ''}; review what it does.`,
        `--fix-unsafe ${safe > 0 ? '还' : ''}可修改 ${unsafe} 个，请检查其结果。`,
      ),
  ].filter((line) => typeof line === 'object');
}

export const pretty: Format = (report, terminal) => {
  const blocks = report.diagnostics.map((diagnostic) => block(diagnostic, report, terminal));
  terminal.print([...blocks, ...summary(report).map((line) => terminal.say(line))].join('\n'));
};
