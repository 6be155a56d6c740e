/** Faults that hide where an entry begins and ends. While one stands, no command writes to the file. */
import { t } from '../../core/language';
import { defineRule, safe } from '../../core/rules/rule';
import { replace } from '../../core/text/edits';
import { isMalformed, isMismatched } from '../model/syntax/contextFile';
import { noteOf } from '../model/syntax/editing';
import { isMessageLine, type ScannedLine } from '../model/syntax/lines';
import { sentinelText } from '../model/syntax/sentinels';
import { contextFile } from './checkers';
import { cosInbox, entry, QUESTION } from './examples';
import { blockEndFinder } from './looseText';
import { closeEntry, mendMismatch, mendOrphan, unnest } from './sentinelRepairs';

const passing = cosInbox(entry(1));

export const sentinelUnclosed = defineRule({
  id: 'csf/sentinel-unclosed',
  severity: 'error',
  summary: t('An entry has no closing sentinel.', '条目缺少结束哨兵。'),
  explanation: t(
    'Agents delete an entry by matching its two sentinels. Without the closer, they may take the following text with it.',
    'Agent 靠匹配首尾哨兵来删除条目。缺少结束哨兵时，后面的内容可能被一并删掉。',
  ),
  messages: {
    found: t(
      'MSG:{number} is never closed. Add {closer} after its last line.',
      'MSG:{number} 没有结束哨兵。请在它的最后一行之后加上 {closer}。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      'Add the closer before the next sentinel, header or section.',
      '在下一个哨兵、标题行或段落之前补上结束哨兵。',
    ),
  },
  blocksWriting: true,
  example: { failing: cosInbox(`<!-- @MSG:1 -->\n${QUESTION}`), passing },
  on: contextFile,
  check({ path, context }, report) {
    if (context.unclosed.length === 0) return;
    const endOf = blockEndFinder(context);
    for (const opener of context.unclosed) {
      const { number } = opener.sentinel;
      const closer = sentinelText('closer', number);
      const fixes = [closeEntry(context, opener, endOf(opener))];
      report({ path, span: opener, message: 'found', values: { number, closer }, fixes });
    }
  },
});

export const sentinelOrphan = defineRule({
  id: 'csf/sentinel-orphan',
  severity: 'error',
  summary: t('A closing sentinel has no opener.', '结束哨兵没有对应的起始哨兵。'),
  explanation: t(
    'Either the opener was lost, and the message above is in no entry, or a deleted entry left its closer behind.',
    '要么起始哨兵丢了，上面的消息不属于任何条目；要么删除条目时漏掉了结束哨兵。',
  ),
  messages: {
    found: t(
      'This closes MSG:{number}, which is not open here. Add {opener} above its header, or delete this line.',
      '此行结束的 MSG:{number} 并没有开始。请在其标题行上方加上 {opener}，或删除此行。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      'Add the opener above the nearest header; with none, delete the closer.',
      '在最近的标题行上方补上起始哨兵；没有标题行则删除结束哨兵。',
    ),
  },
  blocksWriting: true,
  example: { failing: cosInbox(`${QUESTION}\n<!-- @/MSG:1 -->`), passing },
  on: contextFile,
  check({ path, context }, report) {
    for (const closer of context.orphans) {
      const { number } = closer.sentinel;
      const opener = sentinelText('opener', number);
      report({
        path,
        span: closer,
        message: 'found',
        values: { number, opener },
        fixes: [mendOrphan(context, closer)],
      });
    }
  },
});

export const sentinelMismatch = defineRule({
  id: 'csf/sentinel-mismatch',
  severity: 'error',
  summary: t("An entry's two sentinels have different numbers.", '条目首尾哨兵的编号不一致。'),
  explanation: t(
    "An agent that looks for the closer with the opener's number will not find it, or will find another entry's.",
    'Agent 按起始编号查找结束哨兵时，会找不到，或找到别的条目上去。',
  ),
  messages: {
    found: t(
      'This closes MSG:{found}, but the entry opened as MSG:{number}. Change it to {number}.',
      '结束哨兵的编号是 {found}，而条目以 MSG:{number} 开始。请改为 {number}。',
    ),
    fused: t(
      'MSG:{number} and MSG:{found} have run together: the sentinels between them are lost, or hidden by code that is left open. Part them.',
      'MSG:{number} 和 MSG:{found} 连在了一起：两者之间的哨兵丢失了，或被未结束的代码块遮住了。请把它们分开。',
    ),
  },
  fix: {
    safety: 'safe',
    description: t(
      "Give the closer the opener's number. Where two entries have run together, part them instead, which is unsafe.",
      '把结束哨兵改为起始哨兵的编号。若两个条目连在了一起，则改为把它们分开，这属于不安全修复。',
    ),
  },
  blocksWriting: true,
  example: { failing: cosInbox(`<!-- @MSG:1 -->\n${QUESTION}\n<!-- @/MSG:2 -->`), passing },
  on: contextFile,
  check({ path, context }, report) {
    for (const pair of context.pairs.filter(isMismatched)) {
      const { isFused, repair } = mendMismatch(context, pair);
      const values = { number: pair.number, found: pair.closer.sentinel.number };
      report({ path, span: pair.closer, message: isFused ? 'fused' : 'found', values, fixes: [repair] });
    }
  },
});

export const sentinelNested = defineRule({
  id: 'csf/sentinel-nested',
  severity: 'error',
  summary: t('An entry begins inside another.', '条目嵌在另一个条目之中。'),
  explanation: t(
    'Deleting the outer entry would delete the inner one unread.',
    '删除外层条目时，内层条目会在未读的情况下被一并删除。',
  ),
  messages: {
    found: t(
      'MSG:{inner} begins inside MSG:{outer}. Move the closer of MSG:{outer} above this line.',
      'MSG:{inner} 开始于 MSG:{outer} 的内部。请把 MSG:{outer} 的结束哨兵移到此行上方。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      "Move the outer closer, with the outer entry's last lines, above the inner opener.",
      '把外层的结束哨兵连同外层条目末尾的几行，移到内层起始哨兵上方。',
    ),
  },
  blocksWriting: true,
  example: { failing: cosInbox(entry(1, `${QUESTION}\n${entry(2)}`)), passing: cosInbox(entry(1), entry(2)) },
  on: contextFile,
  check({ path, context }, report) {
    for (const nesting of context.nestings) {
      const values = { outer: nesting.outer.sentinel.number, inner: nesting.inner.sentinel.number };
      report({ path, span: nesting.inner, message: 'found', values, fixes: [unnest(context, nesting)] });
    }
  },
});

function wellFormed(line: ScannedLine): string[] {
  return isMessageLine(line) ? [sentinelText(line.sentinel.kind, line.sentinel.number), ...noteOf(line)] : [line.text];
}

export const sentinelMalformed = defineRule({
  id: 'csf/sentinel-malformed',
  severity: 'warning',
  summary: t('A sentinel is misspelt, or shares its line.', '哨兵写法有误，或与其他文字同在一行。'),
  explanation: t(
    'It is read as the sentinel that it resembles, but an agent that searches for the exact text will miss it. Sentinels in quotes, code and other comments are prose, and are not reported.',
    '这里会按它最像的哨兵来解读，但按原文精确查找的 Agent 会漏掉它。引用、代码和其他注释中的哨兵属于正文，不会报告。',
  ),
  messages: {
    found: t('Write this sentinel as {wanted}, on a line of its own.', '请把此哨兵写成 {wanted}，并单独占一行。'),
  },
  fix: { safety: 'safe', description: t('Write it exactly, on its own line.', '改为标准写法，并单独占一行。') },
  blocksWriting: true,
  example: { failing: cosInbox(`<!-- @msg：1 -->\n${QUESTION}\n<!-- @/MSG:1 -->`), passing },
  on: contextFile,
  check({ path, context: { file, lines } }, report) {
    let reported = -1;
    for (const line of lines.filter(isMessageLine).filter(isMalformed)) {
      if (line.index === reported) continue;
      reported = line.index;
      let first = line.at;
      let last = line.at;
      while (lines[first - 1]?.index === line.index) first--;
      while (lines[last + 1]?.index === line.index) last++;
      const span = file.line(line.index);
      const edit = replace(
        span,
        lines
          .slice(first, last + 1)
          .flatMap(wellFormed)
          .join('\n'),
      );
      const wanted = sentinelText(line.sentinel.kind, line.sentinel.number);
      const fixes = [safe(t(`Write ${wanted} on its own line`, `改为单独一行的 ${wanted}`), edit)];
      report({ path, span, message: 'found', values: { wanted }, fixes });
    }
  },
});
