import { describe, expect, test } from 'vitest';
import { critic, CRITIC, profile, SYSTEM_ROOT, USER_ROOT } from './fixtures';

describe('sections and text', () => {
  test('messages come in the order sent, and a reminder in ModelContext is stored', async () => {
    const { messages, systemParts, sections, tokens } = await critic({
      prompt: `<AppendingSet><Message>now</Message></AppendingSet>
        <ModelContext><Reminder id="r"><Message>hoisted</Message></Reminder>
          <Watch id="w" value={1}><Message>watched</Message></Watch></ModelContext>
        <System>one</System><System> </System>
        <HistorySet><AIMessage>你好😀</AIMessage></HistorySet><System>two</System>`,
    }).preview();
    expect(messages.map((m) => [m.section, m.text, m.stored, m.line, m.tokens])).toEqual([
      ['history', '你好😀', true, 12, 3],
      ['modelContext', 'watched', false, 10, 2],
      ['appending', 'hoisted', true, 9, 2],
      ['appending', 'now', true, 8, 1],
    ]);
    expect(systemParts).toMatchObject([
      { text: 'one', line: 11, file: CRITIC },
      { text: 'two', line: 12 },
    ]);
    expect([sections.system, sections.appending, tokens]).toEqual([{ tokens: 2 }, { messages: 2, tokens: 3 }, 10]);
  });

  test('a text zone joins its children with nothing between', async () => {
    const prompt = `<System> {0}{null}{false}{["a", ["b"]]} <>c<If condition="yes">d</If></>
      e<SystemReminder> f </SystemReminder><SystemReminder> </SystemReminder></System>`;
    expect((await critic({ prompt }).preview()).systemPrompt).toBe('0ab cde<system-reminder>\nf\n</system-reminder>');
  });

  test('tool calls and results are kept even without text', async () => {
    const prompt = `<HistorySet><AIMessage><ToolCall id="1" name="read" /></AIMessage>
      <ToolResult toolCallId="1" toolName="read" /><AIMessage /></HistorySet>`;
    expect((await critic({ prompt }).preview()).messages).toMatchObject([
      { role: 'assistant', text: '', toolCalls: [{ id: '1', name: 'read', args: {} }] },
      { role: 'toolResult', text: '', toolCallId: '1', toolName: 'read', isError: false },
    ]);
  });

  test('every node that was reached is listed, with why it gave nothing', async () => {
    const { nodes } = await critic({
      prompt: `<AppendingSet><If><Message>unreached</Message></If><Message> </Message><TaskReminder />
        <Reminder id="r"><SkillCatalog /><Message>12345</Message></Reminder><Watch path="session.x" /></AppendingSet>`,
    }).preview();
    expect(nodes.map((n) => [n.node, n.depth, n.tokens, n.skipped])).toEqual([
      ['ProfilePrompt', 0, 2, null],
      ['AppendingSet', 1, 2, null],
      ['If', 2, 0, 'condition'],
      ['Message', 2, 0, 'empty'],
      ['TaskReminder', 2, 0, 'new-session'],
      ['Reminder', 2, 2, null],
      ['SkillCatalog', 3, 0, 'dropped'],
      ['Message', 3, 2, null],
      ['Watch', 2, 0, 'unchanged'],
    ]);
  });

  test("a component's message has the line of its own tag, and a call has none", async () => {
    const helper = `import {Message} from "nbook/profile-sdk";\n\nexport const Say = (p) => <Message>{p.what}</Message>;`;
    const { messages } = await critic(
      {
        top: 'import {Say} from "./say.js";',
        prompt: '<HistorySet><Say what="a" />{Message({children: "b"})}</HistorySet>',
      },
      { [`${USER_ROOT}/say.tsx`]: helper },
    ).preview();
    expect(messages).toMatchObject([
      { text: 'a', file: `${USER_ROOT}/say.tsx`, line: 3 },
      { text: 'b', file: CRITIC, line: null },
    ]);
  });

  test.each([
    ['<Message>x</Message>', 'cannot stand here'],
    ['<HistorySet>loose</HistorySet>', 'outside any message'],
    ['<HistorySet><Message role="system">x</Message></HistorySet>', '<System>'],
    ['<HistorySet><ToolResult toolCallId="9" toolName="read" /></HistorySet>', 'no earlier'],
    ['<HistorySet><AIMessage><ToolCall id="1" name="read" />late</AIMessage></HistorySet>', 'follows'],
    ['<AppendingSet><><FileChangeNotice mode="full" /></></AppendingSet>', 'directly'],
    ['<AppendingSet><FileChangeNotice mode="full" /><FileChangeNotice mode="minimal" /></AppendingSet>', 'only one'],
    ['<AppendingSet><Reminder id="r" watchValue={1} watchPath="session" /></AppendingSet>', 'only one of'],
    ['<AppendingSet><Reminder id="r" repeatEveryTurns={0} /></AppendingSet>', 'above 0'],
    ['<AppendingSet><Watch value={1} /></AppendingSet>', 'needs a path'],
    ['<System><Import path="../secret" /></System>', '".."'],
    ['<System>{Promise.reject(1)}</System>', 'promise'],
    ['<System>{{a: 1}}</System>', 'neither text nor a node'],
    ['<System><b>bold</b></System>', 'no profile node'],
  ])('%s fails on its line', async (prompt, message) => {
    const { error } = await critic({ prompt: `\n${prompt}` }).preview();
    expect(error).toMatchObject({
      code: 'render-failed',
      file: CRITIC,
      line: 9,
      message: expect.stringContaining(message),
    });
  });

  test('a fault in a branch that is not rendered, and an unknown prop, are no failure', async () => {
    const prompt = '<If condition={0}><Message>misplaced</Message></If><System colour="red">ok</System>';
    expect((await critic({ prompt }).preview()).systemPrompt).toBe('ok');
  });
});

describe('turns', () => {
  test('a reminder repeats, counting from the last message that it gave', async () => {
    const { texts } = critic({
      prompt: `<HistorySet><Message>once</Message></HistorySet><AppendingSet><Reminder id="r" repeatEveryTurns={2}>
        {ctx.runtime.promptUserTurnCount > 0 && <Message>due</Message>}</Reminder></AppendingSet>`,
    });
    const turns = [];
    for (const turn of '1234') turns.push(await texts('--turn', turn));
    expect(turns).toEqual([['once'], ['due'], [], ['due']]);
  });

  test('with variables for each turn, a watch fires on a change, and key order is none', async () => {
    const { texts } = critic({
      prompt: `<AppendingSet><Watch path="session.x"
        render={(c) => <Message>{JSON.stringify([c.path, c.hasPreviousValue, c.currentValue])}</Message>} /></AppendingSet>`,
    });
    const vars = JSON.stringify([
      {},
      { 'session.x': { a: 1, b: 2 } },
      { 'session.x': { b: 2, a: 1 } },
      { 'session.x': 3 },
    ]);
    const turns = [];
    for (const turn of '12345') turns.push(await texts('--vars', vars, '--turn', turn));
    expect(turns).toEqual([[], ['["session.x",false,{"a":1,"b":2}]'], [], ['["session.x",true,3]'], []]);
  });

  test('a reminder fires on its first sight of undefined', async () => {
    const { texts } = critic({
      prompt: '<AppendingSet><Reminder id="r" watchPath="session.x"><Message>seen</Message></Reminder></AppendingSet>',
    });
    expect([await texts(), await texts('--turn', '2')]).toEqual([['seen'], []]);
  });

  test('ModeReminder shows the slot of the moment', async () => {
    const { texts } = critic({
      prompt: `<AppendingSet><ModeReminder><ModeSlot kind="plan_enter">in</ModeSlot>
        <ModeSlot kind="plan_steady">still</ModeSlot></ModeReminder></AppendingSet>`,
    });
    expect(await texts()).toEqual([]);
    expect(await texts('--mode', 'plan')).toEqual(['[host-only: ModeReminder]\nin']);
    expect(await texts('--mode', 'plan', '--turn', '6')).toEqual([]);
    expect(await texts('--mode', 'plan', '--turn', '7')).toEqual(['[host-only: ModeReminder]\nstill']);
    expect(await texts('--mode', 'discuss')).toEqual(['[host-only: ModeReminder]']);
  });

  test('placeholders of earlier turns and of the history are not listed later', async () => {
    const { preview } = critic({
      prompt:
        '<HistorySet><Message><SkillCatalog /></Message></HistorySet>\n<AppendingSet><WorkspaceFocusReminder /></AppendingSet>',
    });
    expect(await preview()).toMatchObject({
      placeholders: [
        { name: 'SkillCatalog', line: 8 },
        { name: 'WorkspaceFocusReminder', line: 9 },
      ],
      hostOnlyLeftOut: true,
    });
    expect(await preview('--turn', '2')).toMatchObject({ placeholders: [], hostOnlyLeftOut: false });
  });
});

describe('Import', () => {
  const style = { 'reference/style.md': '\uFEFF# 文风\r\n\r\n## Voice  notes\r\nPlain.\r\n### Verbs\r\n## Tense\r\n' };
  const imported = (props: string) => critic({ prompt: `<System><Import ${props} /></System>` }, style).preview();

  test.each([
    [
      'path="reference/style.md" heading="Voice notes"',
      '```reference/style.md\n## Voice  notes\nPlain.\n### Verbs\n```',
    ],
    [
      'path="./reference/style.md" maxBytes={7}',
      '[Import truncated: reference/style.md maxBytes=7]\n```reference/style.md\n# 文\n```',
    ],
    ['path="reference/style.md" heading="None" required={false}', ''],
    ['path="docs/a.md" required', '[host-only: Import docs/a.md]'],
  ])('%s', async (props, text) => expect((await imported(props)).systemPrompt).toBe(text));

  test('a missing file gives a note, or fails when it is required, as does a missing heading', async () => {
    expect(await imported('path="reference/no.md"')).toMatchObject({
      systemPrompt: '',
      notes: [{ code: 'import-missing' }],
    });
    expect((await imported('path="reference/no.md" required')).error.code).toBe('render-failed');
    expect((await imported('path="reference/style.md" heading="None"')).error.message).toContain('None');
  });
});

test('catalogs list what the installation has', async () => {
  const { texts } = critic(
    {
      members: 'skills: {include: ["outline"]}',
      prompt: `<HistorySet><Message><AgentCatalog /></Message><Message><SkillCatalog /></Message>
        <Message><ActivatedSkills /></Message><Message><SkillCatalog text={async (c) => c.skills[0].whenToUse} /></Message></HistorySet>`,
    },
    {
      [`${SYSTEM_ROOT}/builtin/writer.profile.tsx`]: profile({ key: 'writer' }),
      [`${USER_ROOT}/hidden.profile.tsx`]: profile({
        key: 'hidden',
        members: 'capabilities: {creation: "system_only"}',
      }),
      'assets/workspace/.nbook/agent/skills/outline/SKILL.md': '---\nwhen_to_use: system\n---\n',
      'workspace/.nbook/agent/skills/outline/SKILL.md': '---\nwhen_to_use: 写大纲时\n---\n',
      'workspace/.nbook/agent/skills/research/SKILL.md': '',
    },
  );
  expect(await texts('--message', 'use $outline now')).toEqual([
    '[host-only: AgentCatalog]\n- critic\n- writer',
    '[host-only: SkillCatalog]\n- outline',
    '[host-only: ActivatedSkills]\n- outline',
    '写大纲时',
  ]);
});

describe('prepare', () => {
  const planned = (plan: string) =>
    critic(
      {},
      {
        [CRITIC]: `export default {manifest: {key: "critic", name: "C"}, initialSchema: {}, tools: {}, prepare: () => (${plan})};`,
      },
    ).preview();

  test('a plan maps onto the same sections', async () => {
    const { systemPrompt, messages } = await planned(`{systemPrompt: "S",
      appendingMessages: [{role: "user", content: "last"}],
      modelContextAppendingMessages: [{role: "user", content: [{type: "text", text: "a"}, {type: "text", text: "b"}]}],
      historyInitMessages: [{role: "assistant", content: "first"}]}`);
    expect([systemPrompt, ...messages.map((m) => [m.section, m.text, m.line])]).toEqual([
      'S',
      ['history', 'first', null],
      ['appending', 'a\nb', null],
      ['appending', 'last', null],
    ]);
  });

  test('a key that a plan cannot have fails', async () => {
    expect((await planned('{messages: []}')).error).toMatchObject({
      code: 'render-failed',
      message: expect.stringContaining('messages'),
    });
  });
});
