import { expect, test } from 'vitest';
import { loadOperations } from '../../server/src/service';
import { LITE } from '../devcodex/fixtures';
import { CSF } from '../hooks/support';
import { mcpClient } from '../support/mcpClient';
import { PROFILE_FAULT } from '../support/oneFaultEach';
import { workspace } from '../support/workspace';

/** The path of each schema below this one that has no type. */
function untyped(schema, at: string): string[] {
  const inner = [...Object.entries(schema.properties ?? {}), ...(schema.items ? [['[]', schema.items]] : [])];
  return [...(schema.type ? [] : [at]), ...inner.flatMap(([key, each]) => untyped(each, `${at}.${key}`))];
}

test.each(['en', 'zh-CN'])(
  'in %s, the instructions are short and name only offered tools, and no text names a flag',
  async (language) => {
    for (const flags of [[], ['--allow-run']]) {
      const { client, tools } = await mcpClient(workspace().root, '--lang', language, ...flags);
      const offered = await tools();
      const instructions = client.getInstructions()!;
      expect(instructions.length).toBeLessThan(1500);
      expect(offered.map(({ name }) => name)).toEqual(
        expect.arrayContaining([...instructions.match(/\b[a-z]+_[a-z]+\b/g)!]),
      );
      expect(JSON.stringify([offered, instructions]).match(/--[a-z]+/g)).toBeNull();
    }
  },
);

test('every operation of the command line is a tool, each parameter has a type, and required ones are marked', async () => {
  const tools = await (await mcpClient(workspace().root, '--allow-run')).tools();
  const withoutTool = (await loadOperations()).filter(({ operation }) => !operation.tool && !operation.editorOnly);
  expect(withoutTool.map(({ operation }) => operation.name).sort()).toEqual(['init agents', 'merge']);
  expect(tools.flatMap(({ name, inputSchema }) => untyped(inputSchema, name))).toEqual([]);
  expect(Object.fromEntries(tools.map((tool) => [tool.name, tool]))).toMatchObject({
    rules: {},
    devcodex_plan: { inputSchema: { required: ['intent'] } },
    devcodex_load: { description: expect.stringContaining('Give one of: contextBinding, unbound.') },
    inbox_reply: { inputSchema: { properties: { as: { type: 'string', enum: ['owner', 'cos', 'dev'] } } } },
  });
});

test('null is absent for every optional parameter, and no value for a required one', async () => {
  const { call, tools } = await mcpClient(workspace({ ...CSF, ...LITE }).root);
  for (const { name, inputSchema, annotations } of await tools()) {
    if (!annotations!.readOnlyHint || inputSchema.required!.length > 0) continue;
    const nulls = Object.fromEntries(Object.keys(inputSchema.properties!).map((key) => [key, null]));
    expect(await call(name, nulls), name).toEqual(await call(name));
  }
  expect((await call('explain', { rule: null })).error.message).toContain('rule must be');
});

test('a refusal names parameters, and no flag', async () => {
  const { call } = await mcpClient(
    workspace({ ...LITE, 'a/cos-context.md': CSF['cos-context.md'], 'b/dev-context.md': CSF['dev-context.md'] }).root,
  );
  for (const [name, input, parameter] of [
    ['devcodex_plan', { intent: 'fix' }, 'changeTypes'],
    ['inbox_list', {}, 'root'],
    ['inbox_send', { as: 'owner', subject: 'x', body: 'y', root: 'b' }, 'to'],
    ['inbox_send', { as: 'cos', subject: 'x', root: 'b' }, 'body'],
    ['inbox_send', { as: 'cos', acceptance: 'x', root: 'b' }, 'acceptance'],
    ['inbox_send', { as: 'cos', subject: 'x', body: 'y', bodyFile: 'z' }, 'bodyFile'],
    ['inbox_reply', { as: 'dev', id: 'dev:1', text: '好', root: 'b' }, 'verdict'],
    ['inbox_reply', { as: 'dev', id: 'dev:1', text: ' ', root: 'b' }, 'text'],
    ['check', { as: 'nobody' }, 'role'],
    ['check', { as: 'dev' }, 'commit'],
  ] as const) {
    const { message } = (await call(name, input)).error;
    expect(message).toMatch(new RegExp(`\\b${parameter}\\b`));
    expect(message).not.toMatch(/--[a-z]/);
  }
});

test('a preview can be had as a summary, or a section at a time', async () => {
  const prompt = 'Review the chapter. '.repeat(1500).trim();
  const ws = workspace({ [PROFILE_FAULT.file]: PROFILE_FAULT.fixed.replace('Review the chapter.', prompt) });
  const { call } = await mcpClient(ws.root, '--allow-run');
  const preview = (input: object) => call('profile_preview', { target: 'critic', ...input });
  expect(JSON.stringify(await preview({ summary: true })).length).toBeLessThan(2000);
  const pages = [await preview({ section: 'system' }), await preview({ section: 'system', page: 2 })];
  expect(pages.map(({ text }) => text).join('')).toBe(prompt);
  expect(pages[0].pages).toBe(2);
  expect(JSON.stringify(pages[0]).length).toBeLessThan(21_000);
  expect((await preview({ section: 'system', page: 3 })).error.message).toContain('the last is 2');
  expect((await preview({ section: 'details' })).text).toMatch(/^Tools: .*read/);
  expect((await preview({ section: 'system', summary: true })).error.code).toBe('wrong-call');
});
