/** What holds for merge, rebase and cherry-pick, whichever side is ours. */
import { describe, expect, test } from 'vitest';
import { mapVersions } from '../../server/src/core/text/mergeLines';
import { TextFile } from '../../server/src/core/text/textFile';
import { mergeContexts } from '../../server/src/csf/merge/contexts';
import { CLI } from '../support/workspace';
import { repository } from './repository';
import { CAST, devInbox, entry, inbox, parse, TASK } from './support';

const merge = (base: string, ours: string, theirs: string) =>
  mergeContexts(
    mapVersions({ base, ours, theirs }, (text) => new TextFile('', text)),
    CAST,
  );
const counter = (next: number) => `<!-- @MSG:NEXT:${next} -->`;
const bothWays = (base: string, a: string, b: string) => [merge(base, a, b), merge(base, b, a)];
const expectBothWays = (base: string, a: string, b: string, text: string) =>
  expect(bothWays(base, a, b)).toMatchObject([
    { text, conflicts: 0 },
    { text, conflicts: 0 },
  ]);

const X = TASK.replace('导出改为分页', '登录');
const Y = TASK;
const OK = '\n[回馈-Dev] ✅ 甲';
const NO = '\n[回馈-Dev] ❌ 丙';
const MORE = '\n[回馈-CoS] 乙';
const DEV = '\n「closed」(Dev)';
const COS = '\n「closed」(CoS)';

describe('one entry', () => {
  const one = (thread: string, opening = TASK) => inbox(entry(1, opening + thread), counter(2));

  test.each([
    ['both replied', '', OK, MORE, OK + MORE],
    ['the verdicts differ', '', OK, NO, OK + NO],
    ['a reply crossed the second mark', OK + DEV, OK + DEV + COS, OK + DEV + MORE, OK + DEV + COS + MORE],
    ['a rejection crossed a mark', '', COS, NO, COS + NO],
    ['each replied and marked', '', OK + DEV, MORE + COS, `${OK}\n~~「closed」(Dev)~~${MORE}\n~~「closed」(CoS)~~`],
    ['a mark ends each reply', '', `${OK}「closed」`, `${MORE}「closed」`, `${OK}~~「closed」~~${MORE}~~「closed」~~`],
    ['only one mark missed a reply', '', COS, OK + DEV, `\n~~「closed」(CoS)~~${OK}${DEV}`],
    ['an earlier merge put a reply in between', MORE, OK + MORE, MORE + NO, OK + MORE + NO],
    ['a rebase brings the mark after its reply', OK, COS + OK, OK + DEV, `\n~~「closed」(CoS)~~${OK}${DEV}`],
    ['a reply was picked from the other side', '', OK + MORE, MORE, OK + MORE],
  ])('%s', (_, base, a, b, merged) => {
    const results = bothWays(one(base), one(a), one(b));
    const status = (text: string) => parse(text).entries.map(({ state, turn, verdict }) => [state, turn, verdict]);
    expect(results[0]).toMatchObject({ text: one(merged), conflicts: 0 });
    expect([status(results[1].text), results[1].conflicts]).toEqual([status(one(merged)), 0]);
    expect(parse(one(merged)).entries[0].state).not.toBe('closed');
  });

  test('two marks that missed nothing close it', () => {
    const states = bothWays(one(OK), one(OK + DEV), one(OK + COS)).map(({ text }) => parse(text).entries[0].state);
    expect(states).toEqual(['closed', 'closed']);
  });

  test("a heads-up is not closed over its sender's unseen reply", () => {
    const headsUp = (thread: string) => one(thread, 'heads-up-CoS→Dev / 事');
    const states = bothWays(headsUp(''), headsUp(DEV), headsUp(MORE)).map(({ text }) => parse(text).entries[0].state);
    expect(states).toEqual(['answered', 'answered']);
  });

  test('a line that one side wrote on in conflicts, and one that gained a mark does not', () => {
    expect(merge(one(''), one('另外。'), one(MORE)).conflicts).toBe(1);
    expectBothWays(one(OK), one(`${OK}「closed」`), one(OK + MORE), one(`${OK}「closed」${MORE}`));
  });
});

describe('after a renumbering', () => {
  const base = inbox(entry(2, Y), counter(3));
  const renumbered = inbox(entry(2, X), entry(3, Y), counter(4));

  test('a reply follows its entry', () =>
    expectBothWays(
      base,
      renumbered,
      inbox(entry(2, Y + OK), counter(3)),
      inbox(entry(2, X), entry(3, Y + OK), counter(4)),
    ));

  test('a swept entry stays away, and nothing keeps its number', () =>
    expectBothWays(base, renumbered, inbox(counter(3)), inbox(entry(4, X), counter(5))));

  test('equal subjects are told apart by their text', () => {
    const twin = Y.replace('200', '50');
    const merged = inbox(entry(2, twin), entry(3, Y + OK), counter(4));
    expectBothWays(base, inbox(entry(2, twin), entry(3, Y), counter(4)), inbox(entry(2, Y + OK), counter(3)), merged);
  });

  test('a message that was sent again is not swept with the first', () => {
    const again = inbox(entry(3, Y), counter(4));
    expectBothWays(base, again, inbox(counter(3)), again);
  });

  test('a message that was picked and renumbered does not come twice', () =>
    expectBothWays(
      inbox(counter(2)),
      renumbered,
      inbox(entry(2, Y + OK), counter(3)),
      inbox(entry(2, X), entry(3, Y + OK), counter(4)),
    ));
});

test('a new entry gives up a number that the other side has swept', () => {
  const [first, second] = bothWays(inbox(counter(1)), inbox(entry(1, X), counter(2)), inbox(counter(2)));
  expect(first).toEqual({
    text: inbox(entry(2, X), counter(3)),
    conflicts: 0,
    renumbered: [{ from: 1, to: 2, ours: true }],
  });
  expect(second).toEqual({ ...first, renumbered: [{ from: 1, to: 2 }] });
});

describe('places', () => {
  const laidOut = (title: string, five: string[], added: string[] = [], next = 6) =>
    `${title}\n\n${inbox(counter(next), '### 紧急', ...five, '> 说明', '### 以后', entry(2, X), ...added)}`;
  const base = laidOut('# 甲', [entry(5, Y)]);

  test('an inbox that neither side touched stays as it is', () =>
    expectBothWays(
      base,
      laidOut('# 乙', [entry(5, Y)]),
      `${base}\n## §C\n`,
      `${laidOut('# 乙', [entry(5, Y)])}\n## §C\n`,
    ));

  test('an entry keeps its heading when one side sweeps it and the other replies', () =>
    expectBothWays(
      base,
      laidOut('# 甲', [], [entry(6, X + OK)], 7),
      laidOut('# 甲', [entry(5, Y + OK)]),
      laidOut('# 甲', [entry(5, Y + OK)], [entry(6, X + OK)], 7),
    ));
});

test.each(['revert', 'merge'])(
  'a sweep that is undone by %s gives its entry back, since its record goes',
  async (how) => {
    const ws = repository({ ...devInbox(entry(1, Y + OK + DEV + COS)), '.gitattributes': '*-context.md merge=csf\n' });
    ws.git('config', 'merge.csf.driver', `"${process.execPath.replaceAll('\\', '/')}" "${CLI}" merge %O %A %B`);
    await ws.run('inbox', 'sweep', '--as', 'dev');
    ws.commit();
    ws.git('checkout', '-qb', 'undone');
    ws.git('revert', '--no-edit', 'HEAD');
    ws.git('checkout', '-q', 'main');
    await ws.run('inbox', 'send', '--as', 'cos', '--subject', '登录', '--body', '改用短信。');
    ws.commit();
    ws.git(how, '--no-edit', how === 'merge' ? 'undone' : 'HEAD~1');
    expect(ws.exists('dev/log/devlog-inbox.md')).toBe(false);
    expect(ws.read('dev-context.md')).toContain(Y + OK + DEV + COS);
    expect(await ws.findings()).toEqual([expect.stringContaining('ready-to-sweep')]);
  },
);
