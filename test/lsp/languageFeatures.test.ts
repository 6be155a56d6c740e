/** How features are translated. What each family offers is tested beside it. */
import { expect, test } from 'vitest';
import { InsertTextFormat, SymbolKind, type CompletionItem } from 'vscode-languageserver/node';
import type { ClientOptions } from '../support/lspClient';
import { DEVCODEX_FAULT } from '../support/oneFaultEach';
import { editorOn } from './editorOn';

const FILE = 'cos-context.md';
const CONTEXT =
  '## §收件箱\r\n\r\n<!-- @MSG:12 -->\r\nassign-Dev→CoS / 确认 v1.2 😀\r\n内容：😀 见 B-7。\r\n<!-- @/MSG:12 -->\r\n\r\nass';
const BUGS = '# Bugs\n\n| ID | 描述 | 状态 |\n| --- | --- | --- |\n| B-7 | 导出乱码 | open |\n';
const END = { line: 7, character: 3 };

const range = (line: number, from: number, to: number) => ({
  start: { line, character: from },
  end: { line, character: to },
});

async function opened(options?: ClientOptions) {
  const { client } = await editorOn(
    { ...DEVCODEX_FAULT.files, [FILE]: CONTEXT, 'workspace/bug-tracker.md': BUGS },
    options,
  );
  await client.open(FILE);
  return client;
}

test('a full client gets each feature, with ranges in UTF-16 columns', async () => {
  const client = await opened({ options: { ownClient: true } });
  expect(await client.ask('hover', FILE, 'B‸-7')).toEqual({
    contents: { kind: 'markdown', value: expect.stringContaining('导出乱码') },
    range: range(4, 8, 11),
  });
  expect(await client.ask('definition', FILE, 'B‸-7')).toMatchObject([
    { uri: client.uri('workspace/bug-tracker.md'), range: { start: { line: 4 } } },
  ]);
  expect(await client.ask('linkedEditingRange', FILE, '@MSG:1‸2')).toEqual({
    ranges: [range(2, 10, 12), range(5, 11, 13)],
  });
  expect(await client.ask('foldingRange', FILE)).toContainEqual({ startLine: 2, endLine: 5 });
  expect(await client.ask('documentSymbol', FILE)).toMatchObject([{ children: [{ kind: SymbolKind.Event }] }]);
  expect(await client.request('workspace/symbol', { query: '确V2' })).toMatchObject([
    { location: { uri: client.uri(FILE) } },
  ]);
  expect(await client.request('workspace/symbol', { query: '2确确' })).toEqual([]);
  expect((await client.ask('codeLens', FILE)).map(({ command }) => command.command).join()).toContain(
    'agentContracts.',
  );
  const items: CompletionItem[] = await client.ask('completion', FILE, END);
  expect(items.find(({ label }) => label.startsWith('assign'))).toMatchObject({
    insertTextFormat: InsertTextFormat.Snippet,
    textEdit: { range: range(7, 0, 3), newText: expect.stringMatching(/@MSG:13 -->\r\n.*\$\{1:/) },
  });
  await client.until(() => client.sent('workspace/codeLens/refresh').length > 0);
});

test('a plain client gets no snippet, Markdown, nested symbol, new kind or command that it lacks', async () => {
  const plainText = { hover: { contentFormat: ['plaintext' as const] } };
  const client = await opened({ capabilities: { textDocument: plainText } });
  expect((await client.ask('hover', FILE, '@MSG:1‸2')).contents).toEqual({
    kind: 'plaintext',
    value: expect.stringContaining('确认 v1.2'),
  });
  const items: CompletionItem[] = await client.ask('completion', FILE, END);
  expect(new Set(items.map(({ insertTextFormat }) => insertTextFormat))).toEqual(new Set([InsertTextFormat.PlainText]));
  expect(items.map(({ textEdit }) => textEdit!.newText).join()).toMatch(/^[^$]*主题[^$]*$/);
  const symbols = await client.ask('documentSymbol', FILE);
  expect(symbols).toMatchObject([{}, { containerName: symbols[0].name, kind: SymbolKind.Field }]);
  const commands = [...((await client.ask('codeLens', FILE)) ?? []), ...(await client.actions(FILE))];
  expect(commands.filter(({ command }) => /^agentContracts\.(?!server\.)/.test(command?.command))).toEqual([]);
  expect(new Set(client.received.map(({ method }) => method))).toEqual(new Set(['textDocument/publishDiagnostics']));
});

test('a mark that the client leaves in its text counts as a column', async () => {
  const client = await opened();
  const { file, files } = DEVCODEX_FAULT;
  await client.open(file, `\uFEFF${files[file]}`);
  const { range: hovered } = await client.ask('hover', file, '"m‸ode"');
  expect(client.text(file).slice(hovered.start.character, hovered.end.character)).toBe('"mode"');
});

test("a document that is not ours gets null, so that the editor's own features work", async () => {
  const client = await opened();
  for (const name of ['notes.md', 'untitled:cos-context.md']) {
    await client.open(name, CONTEXT);
    const methods = ['hover', 'completion', 'definition', 'references', 'documentSymbol', 'foldingRange', 'codeLens'];
    expect(await Promise.all(methods.map((method) => client.ask(method, name, END)))).toEqual(methods.map(() => null));
  }
});

test('references hold the declaration only when it is asked for', async () => {
  const base = '.devcodex/workspace/profile/config.json';
  const overlay = '.devcodex/api/profile/config.json';
  const layout = { '.devcodex/layout.json': '{"version": 1, "mode": "workspace-namespace"}', 'api/package.json': '{}' };
  const { client } = await editorOn({ ...layout, [base]: '{"mode": "prod"}', [overlay]: '{"mode": "dev"}' });
  await client.open(base);
  const found = async (includeDeclaration: boolean) =>
    (await client.ask('references', base, 'mo‸de', { context: { includeDeclaration } })).map(({ uri }) =>
      client.name(uri),
    );
  expect([await found(true), await found(false)]).toEqual([[base, overlay], [overlay]]);
});
