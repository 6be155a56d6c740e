import { describe, expect, test } from 'vitest';
import { expectFixed } from '../../support/findings';
import {
  appending,
  check,
  fixes,
  KIT,
  members,
  messagesOf,
  profile,
  prompt,
  sampleText,
  USE_KIT,
  USER_ROOT,
} from '../support';

describe('node-placement', () => {
  test.each([
    '<⟦node-placement|System⟧ />',
    '<⟦node-placement|ProfilePrompt⟧ />',
    '{a && (b ? [<⟦node-placement|System⟧ />] : c ?? <⟦node-placement|SkillCatalog⟧ />)}',
    '<If condition={a}><>{⟦node-placement|"text"⟧}</></If>',
    '⟦node-placement|Read {a} first.⟧',
    '{⟦node-placement|profileText`Read ${a}`⟧}',
    '<Reminder id="a"><⟦node-placement|SystemReminder⟧>x</SystemReminder></Reminder>',
    '<If condition={a}><⟦node-placement|FileChangeNotice⟧ mode="full" /></If>',
    '<ModeReminder><><⟦node-placement|ModeSlot⟧ kind="plan_enter" /></></ModeReminder>',
    '<Message><⟦node-placement|ToolCall⟧ id="a" name="b" /></Message>',
    '<TaskReminder>⟦node-placement|text⟧</TaskReminder>',
  ])('reports %s', (nodes) => check(appending(nodes)));

  test.each([
    '{a && <FileChangeNotice mode="full" />}{"a" && null}{" "}{`${a}`}&nbsp;{/* note */}',
    '{list.map(() => <System>text</System>)}{stray}',
    '<Mine><System /></Mine><Reminder id="a" render={() => <System />} />',
    '<AIMessage>text <SkillCatalog /><If condition={a}><ToolCall id="a" name="b" /></If></AIMessage>',
  ])('is silent for %s', (nodes) => check(appending(nodes, 'const Mine = () => null; const stray = <System />;')));

  test('an element in an unknown zone still has its own children checked', () =>
    check({ top: 'const part = <HistorySet><⟦node-placement|TaskReminder⟧ /></HistorySet>;' }));

  test('a comment of the code is never wrapped into the prompt', async () => {
    const files = profile(appending('\n// ask Mei about this\n'));
    expect(await messagesOf(files, 'node-placement')).toEqual([expect.stringContaining('{/* … */}')]);
    await expectFixed(files, files, { unsafe: true });
  });

  test('names the places where a node may stand', async () => {
    expect(await messagesOf(profile(appending('<System />')), 'node-placement')).toEqual([
      '<System> cannot stand in <AppendingSet>. Put it in <ProfilePrompt>.',
    ]);
    expect(await messagesOf(profile(prompt('<TaskReminder />')), 'node-placement')).toEqual([
      expect.stringContaining('Put it in <ModelContext> or <AppendingSet>.'),
    ]);
  });

  test('the fix wraps a whole sentence, or a node', async () => {
    await fixes(appending('{a} and {b}'), appending('<Message>{a} and {b}</Message>'), { imports: 'Message' });
    await fixes(appending('{a && "x"}'), appending('{a && <Message>{"x"}</Message>}'), { imports: 'Message' });
    await fixes(prompt('<Message>x</Message>'), appending('<Message>x</Message>'), { imports: 'AppendingSet' });
  });
});

describe('unknown-node', () => {
  test('markup and undeclared tags leave the zone of their children unknown', () =>
    check(prompt('<⟦unknown-node|rules⟧>x<Message /></rules><⟦unknown-node|规则⟧>x</规则><⟦unknown-node|no.Such⟧ />')));

  test('the safe fix imports a node once, before a trailing comma', () => {
    const text = (names: string) =>
      `import {Type} from "nbook/profile-sdk";\nimport {\n  ${names},\n} from "nbook/profile-sdk";\nexport default make(<If condition><System /><System /><HistorySet /></If>);\n`;
    return expectFixed(profile(text('If')), profile(text('If, System, HistorySet')));
  });
});

describe('props', () => {
  test('the role "assistant" points to its node', async () => {
    expect(await messagesOf(profile(appending('<Message role="assistant">x</Message>')), 'node-prop')).toEqual([
      expect.stringContaining('<AIMessage>'),
    ]);
  });

  test.each([
    '<⟦node-prop|ToolResult⟧ toolCallId={a} />',
    '<Reminder {...kit} ⟦node-prop|repeatEveryTurns={0}⟧ />',
    '<Reminder id="a" ⟦node-prop|repeatEveryTurns="3"⟧ ⟦node-prop|watchPath="projects.a"⟧ />',
    '<Reminder id="a" watchValue={a} ⟦node-prop|watch={() => 1}⟧ />',
    '<⟦node-prop|Watch⟧ value={1} />',
    '<Watch path="session" ⟦node-prop|value={1}⟧ />',
    '<FileChangeNotice ⟦node-prop|mode⟧ />',
    '<Message><Import ⟦node-prop|path="docs/../x.md"⟧ ⟦node-prop|as="json"⟧ ⟦node-prop|maxBytes={-1}⟧ /></Message>',
    '<⟦node-prop|If⟧ ⟦unknown-prop|when⟧={a} />',
    '<If condition={undefined} key="k" /><Watch id="a" /><Message role={a} children="x" />',
    '<Reminder id="a" watchPath="client.a" watch={undefined} when={1} />',
    '<Message><Import path=".\\reference\\a.md" /><Import path={`${a}`} /></Message>',
  ])('%s', (nodes) => check(appending(nodes, USE_KIT), KIT));

  test('a value from a const is reported there', () =>
    check(appending('<FileChangeNotice mode={m} />', 'const m = ⟦node-prop|"all"⟧;')));

  test('the system role points to <System>', async () =>
    expect(await messagesOf(profile(appending('<Message role="system" />')), 'node-prop')).toEqual([
      expect.stringContaining('<System>'),
    ]));

  test('a fork vouches for a prop, but never for diffMaxChars', () =>
    check(appending('<FileChangeNotice mode="off" depth={1} ⟦unknown-prop|diffMaxChars⟧={1} />'), {
      'profile-sdk/contracts.ts': 'depth diffMaxChars',
    }));

  test('removing diffMaxChars does not pull code into a comment', () =>
    fixes(
      appending('<FileChangeNotice mode="off" // why\ndiffMaxChars={1}/>'),
      appending('<FileChangeNotice mode="off" // why\n/>'),
      { unsafe: false },
    ));
});

describe('order and repeats', () => {
  const CALL = '<ToolCall id="c" name="read" />';
  const result = (id: string) => `<ToolResult ${id} toolName="read" />`;

  test.each([
    `<AIMessage>${CALL}⟦tool-call-order|late⟧{a} too</AIMessage>`,
    `<AIMessage>${CALL}{a && <⟦tool-call-order|SkillCatalog⟧ />}</AIMessage>`,
    `<AIMessage>{a ? ${CALL} : "text"}{b}</AIMessage>`,
    `${result('⟦tool-call-order|toolCallId="c"⟧')}<AIMessage>${CALL}</AIMessage>`,
    `${result('toolCallId="c"')}{f(<AIMessage>${CALL}</AIMessage>)}`,
    `<AIMessage><ToolCall id={a} name="read" /></AIMessage>${result('toolCallId="d"')}`,
    `<AIMessage>{ToolCall({id: "d"})}</AIMessage>${result('toolCallId="d"')}`,
    '<FileChangeNotice mode="full" /><FileChangeNotice mode="off" /><FileChangeNotice mode={a} />{a && <FileChangeNotice mode="full" />}',
    '<FileChangeNotice mode="full" /></AppendingSet><AppendingSet><⟦duplicate-node|FileChangeNotice⟧ mode="minimal" />',
    '{a && <ModeReminder><ModeSlot kind="plan_enter" /><ModeSlot kind="exit_plain" /><⟦duplicate-node|ModeSlot⟧ kind="plan_enter" /></ModeReminder>}',
  ])('%s', (nodes) => check(appending(nodes)));

  test('a call may come from a file that is not followed', () =>
    check(appending(result('toolCallId="d"'), 'import calls from "./calls.json";'), {
      [`${USER_ROOT}/calls.json`]: '[]',
    }));
});

describe('return-value', () => {
  test.each([
    '() => ⟦return-value|`a${1}`⟧',
    '() => (⟦return-value|{systemPrompt: ""}⟧)',
    '() => a ? ⟦return-value|<></>⟧ : <ProfilePrompt />',
    'async function () { if (a) { return ⟦return-value|<System />⟧; } const f = () => "x"; return f(); }',
    '() => <Mine />',
  ])('context: %s', (context) => check({ top: 'const Mine = () => null;', members: { context } }));

  test.each(['() => ⟦return-value|<ProfilePrompt />⟧', '() => ({systemPrompt: "", ⟦return-value|messages⟧: []})'])(
    'prepare: %s',
    (prepare) => check(members({ context: undefined, prepare })),
  );

  test.each([
    ['"x"', '<ProfilePrompt><System>{"x"}</System></ProfilePrompt>', 'ProfilePrompt, System'],
    ['<><System /></>', '<ProfilePrompt><System /></ProfilePrompt>', 'ProfilePrompt'],
    [
      '<Message />',
      '<ProfilePrompt><AppendingSet><Message /></AppendingSet></ProfilePrompt>',
      'ProfilePrompt, AppendingSet',
    ],
  ])('wraps %s', (from, to, imports) =>
    fixes(members({ context: `() => ${from}` }), members({ context: `() => ${to}` }), { imports }),
  );
});

describe('advice on text', () => {
  const system = (text: string) => check(prompt(`<System>${text}</System>`), {}, ['text-layout', 'personal-path']);

  test.each([
    '\n⟦text-layout|One.⟧\n\nTwo.\n',
    '\nOne {a}\nTwo\n',
    '{⟦text-layout|profileText⟧`\n  Hello ${a}.\n`}',
    '{profileText`\n  Hello ${a}\n  ${b}\n`}{profileText`${a}.`}',
    'See ⟦personal-path|/home/mei/⟧a.md{"⟦personal-path|C:\\\\Users\\\\mei⟧"}',
    'https://example.com/home/news/ {`${a}/home/b/`} {/* /Users/mei/ */} /Users/{a}/',
  ])('%j', system);

  test('lines become a template that keeps their own indentation', () =>
    fixes(
      prompt('<System>\n  - a\n    - b\n</System>'),
      prompt('<System>\n  {profileText`\n      - a\n        - b\n  `}\n</System>'),
      { imports: 'profileText' },
    ));
});

test('a suppression is a comment, and never text', async () => {
  const directive = 'agent-contracts-disable-next-line profile/node-placement';
  await check(prompt(`{/* ${directive} */}\n<Message />`));
  await check(prompt(`<System>// ${directive}</System>\n<⟦node-placement|Message⟧ />`));
  await check(
    `${sampleText()}const a = \`\n// ${directive}\n\`, b = /\\/*/;\n// ${directive}\nconst c = <System><Message /></System>;`.replace(
      'System, Type',
      'System, Message, Type',
    ),
  );
});
