import { describe, expect, test } from 'vitest';
import type { DocumentSymbol, TreeNode } from '../../server/src/core/features';
import { localize } from '../../server/src/core/language';
import { basename } from '../../server/src/core/paths';
import { applyEdits } from '../../server/src/core/text/edits';
import { completion } from '../../server/src/csf/features/completion';
import { navigation } from '../../server/src/csf/features/hover';
import { lenses } from '../../server/src/csf/features/lenses';
import { outline } from '../../server/src/csf/features/outline';
import { inboxView } from '../../server/src/csf/views/inboxView';
import { cursorIn } from '../support/findings';
import { ANSWERED, CLOSED, cosInbox, devInbox, entry, inbox, QUESTION, TASK } from './support';
import { request, table } from './taskSupport';

const en = (text: Parameters<typeof localize>[0] = '') => localize(text, 'en');
const BUGS = { 'workspace/bug-tracker.md': '| ID | 标题 |\n|-|-|\n| B-012 | 乱码 |\n' };

describe('completion', () => {
  const labels = (fixture: Record<string, string>) =>
    completion.completion!(cursorIn(fixture)).map(({ label }) => label);
  const accept = (fixture: Record<string, string>, wanted: string) => {
    const cursor = cursorIn(fixture);
    const {
      span,
      label,
      text = label,
      otherEdits = [],
    } = completion.completion!(cursor).find((item) => item.label.startsWith(wanted))!;
    return applyEdits(cursor.file, [{ ...span, text }, ...otherEdits]);
  };

  test("a whole entry has the next number and the box's direction, and moves the counter", () => {
    const fixture = { ...devInbox('hea‸', '<!-- @MSG:NEXT:3 -->'), 'dev/log/a.md': '- 已闭环 dev MSG:6 | x' };
    expect(accept(fixture, 'heads-up')).toBe(
      inbox(entry(7, 'heads-up-CoS→Dev / ${1:主题}\n内容：${2}'), '<!-- @MSG:NEXT:8 -->'),
    );
  });

  test.each([
    [`<!-- @MSG:4 -->\n${QUESTION}\n<!-‸`, '<!-- @/MSG:4 -->', entry(4)],
    [entry(1, 'hold-no‸'), 'notice', entry(1, 'hold-notice')],
    [entry(1, 'assign-‸'), 'Dev', entry(1, 'assign-Dev')],
    [entry(1, 'assign-Dev → c‸'), 'CoS', entry(1, 'assign-Dev → CoS')],
    [entry(1, `${QUESTION}\n[回‸]`), '[回馈-CoS] ⚠️', entry(1, `${QUESTION}\n[回馈-CoS] ⚠️ `)],
    [entry(1, `${ANSWERED}\nclo‸`), '「closed」(Dev)', entry(1, `${ANSWERED}\n「closed」(Dev)`)],
    [entry(1, `${QUESTION}见 B-‸`), 'B-012', entry(1, `${QUESTION}见 B-012`)],
  ])('%j', (typed, label, result) => {
    expect(accept({ ...BUGS, ...cosInbox(typed) }, label)).toBe(inbox(result));
  });

  test.each([
    ['## §C\n\n‸'],
    ['```\n‸\n```'],
    ['一段说明‸'],
    [entry(1, `${QUESTION}‸`)],
    [entry(1, 'assign-Dev→CoS / ‸')],
  ])('nothing at %j', (typed) => {
    expect(labels(cosInbox(typed))).toEqual([]);
  });
});

describe('hover and definition', () => {
  const hover = (text: string) => en(navigation.hover!(cursorIn({ ...BUGS, ...cosInbox(text) }))?.markdown);

  test.each([
    ['<!-- @MSG:NE‸XT:3 -->', 'next free number'],
    [entry(1, 'not‸ice-Dev→CoS / 事'), 'blocks nothing'],
    [entry(1, `${QUESTION}\n[回馈] ⚠‸️ 改了`), 'with changes'],
    [entry(1, `${ANSWERED}\n「clo‸sed」(CoS)`), 'the other has to confirm'],
    [entry(1, ANSWERED).replace('@MSG', '@M‸SG'), 'It has a reply'],
    ['见 B-0‸12', '乱码'],
  ])('%j', (text, said) => expect(hover(text)).toContain(said));

  test("users' text stays text", () => {
    const shown = hover(entry(1, 'assign-Dev→CoS / ‸[点我](command:x)\n```\n![](http://x)\n```'));
    expect(shown).toContain('\\[点我\\]\\(command\\:x\\)');
    expect(shown).toContain('````text\n```\n![](http://x)\n```\n````');
  });

  test('a mention leads to the entry in either box, or to its sweep record', () => {
    const places = (prose: string) =>
      navigation.definition!(
        cursorIn({
          ...cosInbox(),
          ...devInbox(entry(7, TASK)),
          'sessions/coslog-1.md': '- 已闭环 cos MSG:7 | 旧事',
          'sessions/coslog-2.md': prose,
        }),
      ).map(({ path }) => basename(path));
    expect(places('见MSG:‸7。')).toEqual(['coslog-1.md', 'dev-context.md']);
    expect(places('dev MSG:‸7')).toEqual(['dev-context.md']);
    expect([places('MSG:‸70'), places('@MSG:‸7')]).toEqual([[], []]);
  });
});

test("the editor's outline has every heading outside entries, and each entry ends with its closer", () => {
  const text = `# 标题\n\n## §A\n### 细节\n甲\n${inbox(entry(1, `### ${ANSWERED}`), '说明')}`;
  const cursor = cursorIn({ 'cos-context.md': text });
  const rows = (symbols: readonly DocumentSymbol[], indent = ''): string[] =>
    symbols.flatMap(({ name, span, children = [] }) => [
      `${indent}${name} … ${cursor.file.slice(span).trim().split('\n').at(-1)}`,
      ...rows(children, `${indent}  `),
    ]);
  expect(rows(outline.outline!(cursor))).toEqual([
    '标题 … 说明',
    '  §A … 甲',
    '    细节 … 甲',
    '  §收件箱 … 说明',
    '    #1 确认导出格式 … <!-- @/MSG:1 -->',
  ]);
});

test('symbols, folding and linked editing', () => {
  const text = `<!-- @TEMPLATE:FIXED -->\n## §A 基础\n<!-- @/TEMPLATE:FIXED -->\n\n${inbox(entry(17).replace(':17', ':1‸7'))}`;
  const cursor = cursorIn({ 'cos-context.md': text });
  const names = outline.symbols!(cursor).map(({ name, children }) => [name, children?.map((child) => child.name)]);
  expect(names).toEqual([
    ['§A 基础', []],
    ['§收件箱', ['#17 确认导出格式']],
  ]);
  expect(outline.workspaceSymbols!(cursor)).toHaveLength(1);
  const lines = outline.folding!(cursor).map((span) =>
    Object.values(cursor.file.rangeOf(span)).map(({ line }) => line),
  );
  expect(lines).toEqual([
    [1, 2],
    [4, 9],
    [6, 9],
    [0, 2],
  ]);
  expect(outline.linkedEditing!(cursor)?.map((span) => cursor.file.slice(span))).toEqual(['17', '17']);
  expect(outline.linkedEditing!(cursorIn(cosInbox(entry(17).replace(':17', ':1‸'))))).toBeUndefined();
});

test('lenses offer only what would not be refused', () => {
  const titles = (fixture: Record<string, string>) =>
    lenses.codeLenses!(cursorIn(fixture))
      .map(({ title }) => en(title))
      .join(' | ');
  expect(titles(cosInbox(entry(1, CLOSED), entry(2, `hold-${QUESTION}`), entry(3, '无标题')))).toBe(
    "1/10 active, 1 held, 1 to sweep | Send | Sweep | Closed, for CoS to sweep | Sweep | Held | Reply | Close | Release | Open, CoS's turn | Reply | Close",
  );
  expect(titles(cosInbox(entry(1), '<!-- @MSG:2 -->'))).toBe(
    "1/10 active, 0 held, 0 to sweep | Mend line 8 before writing here | Open, CoS's turn",
  );
  expect([titles({ 'context.md': '## §C\n' }), titles({ 'context.md': '# Notes\n' })]).toEqual(['Add Inbox', '']);
});

describe('the Inbox view', () => {
  const drawn = (nodes: readonly TreeNode[], indent = ''): string[] =>
    nodes.flatMap(({ label, description, tags = [], children = [] }) => [
      [indent + en(label), en(description), tags.join(' ')].filter(Boolean).join(' | '),
      ...drawn(children, `${indent}  `),
    ]);
  const fixture = {
    ...cosInbox(entry(1, CLOSED), entry(2, ANSWERED)),
    ...devInbox(entry(1, TASK)),
    'workspace/owner-inbox.md': '- [x] 旧事\n- [ ] assign-Dev→Owner / 申请账号\n',
  };

  test("shows boxes, states and entries, then Owner's items", () => {
    const { nodes, badge } = inboxView(cursorIn(fixture), undefined);
    expect(drawn(nodes)).toEqual([
      'CoS | 1/10 | send sweep',
      '  Answered | 1',
      "    Dev's turn · #2 确认导出格式 | Dev→CoS ✅ | reply close hold",
      '  Closed | 1',
      "    CoS's turn · #1 确认导出格式 | Dev→CoS ✅ | sweep",
      'Dev | 1/10 | send',
      '  Open | 1',
      "    Dev's turn · #1 导出改为分页 | CoS→Dev | reply close hold",
      'Owner | 1',
      '  申请账号 | Dev→Owner | tick',
    ]);
    expect([badge?.value, en(badge?.tooltip)]).toEqual([4, "Owner's turn: 1, CoS's turn: 1, Dev's turn: 2"]);
  });

  test('follows the acting role', () => {
    const { nodes, badge } = inboxView(cursorIn(fixture), { csf: { role: 'dev' } });
    expect([badge?.value, drawn(nodes).some((line) => line.includes('sweep'))]).toEqual([2, false]);
  });

  test('names several roots, and leads to what is missing or broken', () => {
    const view = cursorIn({
      'a/cos-context.md': inbox('<!-- @MSG:1 -->'),
      'b/dev-context.md': '# 无',
      'c/context.md': '## §D',
      'd/context.md': '# 无',
    });
    expect(drawn(inboxView(view, {}).nodes)).toEqual([
      'work/a | send',
      '  CoS | 0/10',
      '    Mend line 3 to write here',
      'work/b | send',
      '  Add Inbox | dev-context.md',
      'Add Inbox | work/c/context.md',
    ]);
  });

  test("each row offers the acting role's steps, and a full box says so", () => {
    const rows = ['| T1 | ✅ | 🟡 | |', '| T2 | ✅ | ⬜ | |', '| T3 | ✅ | ⬜ | T2 |', '| T4 | ✅ | 🟡 | |'];
    const fixture = {
      ...table(...rows),
      ...cosInbox(entry(1, request('T1'))),
      'agent-contracts.json': '{"csf": {"maxActive": 1}}',
    };
    const shown = (role: string) => drawn(inboxView(cursorIn(fixture), { csf: { role } }).nodes);
    expect(shown('cos')[0]).toBe('CoS | 1/1 full');
    expect(shown('cos').slice(-8)).toEqual([
      'Tasks | 0 of 4 accepted',
      '  Awaiting acceptance | 2',
      '    T1 | cos:1 | acceptTask rejectTask',
      '    T4 | not requested | acceptTask rejectTask',
      '  Ready | 1',
      '    T2',
      '  Blocked | 1',
      '    T3 | waits for T2',
    ]);
    expect(shown('dev').filter((line) => line.endsWith('Task'))).toEqual([
      '    T4 | not requested | doneTask',
      '    T2 | doneTask',
    ]);
  });
});
