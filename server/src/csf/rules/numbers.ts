import { t, type Text } from '../../core/language';
import { basename } from '../../core/paths';
import { defineRule, type Fix } from '../../core/rules/rule';
import type { SweepRecord } from '../model/logs';
import { nextNumber, sweepRecordsOf } from '../model/numbering';
import { doubtsAbout } from '../model/sharedLogs';
import type { ContextFile } from '../model/syntax/contextFile';
import { renumber, setCounters } from '../model/syntax/editing';
import { headerIdentity } from '../model/syntax/header';
import { isText } from '../model/syntax/lines';
import type { Pair } from '../model/syntax/pairing';
import { contextFile } from './checkers';
import { cosInbox, entry } from './examples';
import type { ContextSubject } from './subject';
import { fixesTogether } from './together';

const RENUMBER = { safety: 'unsafe', description: t('Give it the next number.', '改用下一个编号。') } as const;

function renumberTitle(number: number): Text {
  return t(`Renumber it to MSG:${number}`, `改编号为 MSG:${number}`);
}

export function renumberFix(context: ContextFile, pair: Pair, number: number): Fix {
  const edits = renumber(context, [pair], number);
  return { title: renumberTitle(number), safety: 'unsafe', changes: [{ path: context.file.path, edits }] };
}

function renumberFixes(rule: string, subject: ContextSubject, pairs: readonly Pair[]): (pair: Pair) => Fix[] {
  const { files, root, path, context } = subject;
  if (pairs.length === 0) return () => [];
  const next = nextNumber(files, root, context);
  return fixesTogether(pairs, {
    rule,
    file: context.file,
    anchor: ({ opener }) => opener,
    title: () => renumberTitle(next),
    changes: (some) => [{ path, edits: renumber(context, some, next) }],
  });
}

export const numberDuplicate = defineRule({
  id: 'csf/number-duplicate',
  severity: 'error',
  summary: t('Two entries of a file have one number.', '同一文件中两个条目的编号相同。'),
  explanation: t(
    'Deleting one by its number may delete the other. The two boxes count separately, so each may have the same number.',
    '按编号删除其中一个时，可能误删另一个。两个收件箱各自编号，彼此重号没有问题。',
  ),
  messages: {
    found: t(
      'An earlier entry is already MSG:{number}. Give this one the next free number.',
      '前面已有条目使用 MSG:{number}。请给此条目换用下一个空闲编号。',
    ),
  },
  fix: RENUMBER,
  blocksWriting: true,
  example: { failing: cosInbox(entry(1), entry(1)), passing: cosInbox(entry(1), entry(2)) },
  on: contextFile,
  check(subject, report) {
    const { path, context } = subject;
    const fixesOf = renumberFixes('csf/number-duplicate', subject, context.duplicates);
    for (const pair of context.duplicates) {
      report({ path, span: pair.opener, message: 'found', values: { number: pair.number }, fixes: fixesOf(pair) });
    }
  },
});

/** The entries whose number a sweep record shows to have been another message's, each with that record. */
export function earlierUses({ files, root, context }: Omit<ContextSubject, 'path'>): Map<Pair, SweepRecord> {
  const { box, cast, lines, pairs } = context;
  const uses = new Map<Pair, SweepRecord>();
  const records = pairs.length > 0 ? sweepRecordsOf(files, root, box) : undefined;
  const isInDoubt = doubtsAbout(files, root, box);
  for (const pair of pairs) {
    const candidates = records?.get(`${box}:${pair.number}`);
    if (!candidates) continue;
    const identity = headerIdentity(lines.slice(pair.opener.at + 1, pair.closer.at).find(isText)?.text ?? '', cast);
    const record = candidates.find((each) => headerIdentity(each.header, cast) !== identity && !isInDoubt(each));
    if (record) uses.set(pair, record);
  }
  return uses;
}

export const numberReused = defineRule({
  id: 'csf/number-reused',
  severity: 'error',
  summary: t('An entry has the number of an earlier message.', '条目复用了以前消息的编号。'),
  explanation: t(
    'Logs and replies cite entries by number, so a number is never used again. The sweep records in the log show which are taken. With `check --as`, so do the committed file and its history.',
    '日志和回馈靠编号引用条目，所以编号递增、不复用。日志中的清理记录表明哪些编号已被占用；使用 `check --as` 时，还会参考已提交的文件及其历史。',
  ),
  messages: {
    swept: t(
      'MSG:{number} was already "{header}", says {log}. Give this entry the next free number.',
      '据 {log} 记录，MSG:{number} 已用于“{header}”。请给此条目换用下一个空闲编号。',
    ),
    committed: t(
      'MSG:{number} is new, but the committed file and its history have used the numbers below {next}. Give it the next free number.',
      'MSG:{number} 是新条目，但已提交的文件及其历史已用掉 {next} 之前的编号。请换用下一个空闲编号。',
    ),
  },
  fix: RENUMBER,
  example: {
    context: { 'sessions/coslog-012.md': '- 已闭环 cos MSG:3 | assign-Dev→CoS / 节点 1 完成，请验收\n' },
    failing: cosInbox(entry(3)),
    passing: cosInbox(entry(4)),
  },
  on: contextFile,
  check(subject, report) {
    const uses = earlierUses(subject);
    const fixesOf = renumberFixes('csf/number-reused', subject, [...uses.keys()]);
    for (const [pair, record] of uses) {
      const values = { number: pair.number, header: record.header, log: basename(record.path) };
      report({ path: subject.path, span: pair.opener, message: 'swept', values, fixes: fixesOf(pair) });
    }
  },
});

export const counterStale = defineRule({
  id: 'csf/counter-stale',
  severity: 'warning',
  summary: t('The counter is not above every entry.', '计数器没有大于所有条目的编号。'),
  explanation: t(
    'An agent takes the next number from `@MSG:NEXT`, and would use one twice. A file may have no counter.',
    'Agent 从 `@MSG:NEXT` 取下一个编号，这样会造成重号。文件也可以没有计数器。',
  ),
  messages: {
    found: t(
      'The counter says {found}, but MSG:{highest} exists. Set it to {next}.',
      '计数器是 {found}，但 MSG:{highest} 已存在。请改为 {next}。',
    ),
  },
  fix: { safety: 'safe', description: t('Set it to the highest number plus 1.', '改为最大编号加 1。') },
  example: { failing: cosInbox(entry(5), '<!-- @MSG:NEXT:5 -->'), passing: cosInbox(entry(5), '<!-- @MSG:NEXT:6 -->') },
  on: contextFile,
  check({ path, context }, report) {
    const [counter] = context.counters.toSorted((a, b) => b.sentinel.number - a.sentinel.number);
    const highest = context.pairs.reduce((most, { number }) => Math.max(most, number), -1);
    if (!counter || counter.sentinel.number > highest) return;
    const next = highest + 1;
    const title = t(`Set the counter to ${next}`, `把计数器改为 ${next}`);
    const fixes: Fix[] = [{ title, safety: 'safe', changes: [{ path, edits: setCounters(context, next) }] }];
    report({ path, span: counter, message: 'found', values: { found: counter.sentinel.number, highest, next }, fixes });
  },
});
