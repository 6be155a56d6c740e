import * as fs from 'node:fs';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { editorOn } from '../../lsp/editorOn';
import { DECLARES_GB18030, workspace } from '../../support/workspace';

const FILE = 'cos-context.md';
/** A context with one fault, which has a safe fix. */
const context = (text: string, closer = 2) =>
  `# ${text}\r\n\r\n## §INBOX\r\n\r\n<!-- @MSG:1 -->\r\nheads-up-Dev->CoS / ${text}\r\n<!-- @/MSG:${closer} -->\r\n`;
const declaring = (encoding: string) => ({ 'agent-contracts.json': JSON.stringify({ encoding }) });
const SAMPLES = [
  ['gb18030', '参谋长的收件箱 𠮷'],
  ['GB2312', '参谋长的收件箱'],
  ['big5', '參謀長的收件箱'],
  ['shift_jis', '受信箱です'],
  ['euc-kr', '받은 편지함 똠'],
  ['windows-1252', 'Café “déjà vu” 5 €'],
];

describe.each(SAMPLES)('a file in %s', (encoding, text) => {
  const bytes = iconv.encode(context(text), encoding);

  test('has one error until that is declared, and nothing edits it', async () => {
    const { json, path } = workspace({ [FILE]: bytes });
    const remedies = expect.stringMatching(/not valid UTF-8.*Save it as UTF-8.*"encoding"/);
    expect((await json('check', '--fix-unsafe')).diagnostics).toMatchObject([
      { rule: 'core/encoding', severity: 'error', message: remedies, fixable: false },
    ]);
    expect((await json('inbox', 'hold', '1', '--as', 'cos')).error).toEqual({ code: 'unreadable', message: remedies });
    expect(fs.readFileSync(path(FILE))).toEqual(bytes);
  });

  test('is read and fixed in it once declared, with one warning', async () => {
    const { json, path } = workspace({ [FILE]: bytes, ...declaring(encoding) });
    expect((await json('inbox', 'list')).boxes[0].entries[0].subject).toBe(text);
    expect((await json('check', '--fix')).diagnostics).toMatchObject([{ rule: 'core/encoding', severity: 'warning' }]);
    expect(fs.readFileSync(path(FILE))).toEqual(iconv.encode(context(text, 1), encoding));
  });

  test('is converted once, and read as UTF-8 from then on', async () => {
    const { findings, read } = workspace({ [FILE]: bytes, [`b/${FILE}`]: bytes, ...declaring(encoding) });
    expect([await findings('--fix-unsafe'), await findings('--fix-unsafe')]).toEqual([[], []]);
    expect([read(FILE), read(`b/${FILE}`)]).toEqual([context(text, 1), context(text, 1)]);
    expect(JSON.parse(read('agent-contracts.json')).overrides).toEqual([
      { files: [`b/${FILE}`, FILE], encoding: 'utf-8' },
    ]);
  });
});

test('a converted file keeps a byte-order mark while the settings cannot be changed', async () => {
  const folder = workspace({ [FILE]: iconv.encode(context('中文', 1), 'gb18030'), ...DECLARES_GB18030 });
  fs.chmodSync(folder.path('agent-contracts.json'), 0o444);
  expect(await folder.findings('--fix-unsafe')).toEqual([]);
  expect(folder.read(FILE)).toBe(`\uFEFF${context('中文', 1)}`);
});

test('a mark outranks the setting, and a later override an earlier one', async () => {
  const overrides = [
    { files: ['old'], encoding: 'big5' },
    { files: ['old/cn'], encoding: 'gb18030' },
  ];
  const { json } = workspace({
    'agent-contracts.json': JSON.stringify({ overrides }),
    [`new/${FILE}`]: context('中文'),
    [`old/${FILE}`]: iconv.encode(context('中文'), 'big5'),
    [`old/cn/${FILE}`]: iconv.encode(context('中文'), 'gb18030'),
    [`old/marked/${FILE}`]: `\uFEFF${context('中文')}`,
    [`old/wide/${FILE}`]: iconv.encode(`\uFEFF${context('中文')}`, 'utf-16be'),
  });
  for (const root of ['new', 'old', 'old/cn', 'old/marked', 'old/wide']) {
    expect((await json('inbox', 'list', '--root', root)).boxes[0].entries[0].subject, root).toBe('中文');
  }
});

test('UTF-8 that is declared as something else is never converted, and plain ASCII gets no warning', async () => {
  const files = { [FILE]: 'Café\n', 'a/dev-context.md': 'Cafe\n', ...declaring('windows-1252') };
  const { json, read } = workspace(files);
  expect((await json('check', '--fix-unsafe')).diagnostics).toMatchObject([
    { file: FILE, message: expect.stringContaining('valid UTF-8 too') },
  ]);
  expect(read(FILE)).toBe(files[FILE]);
});

test('an edit that the encoding cannot hold is refused', async () => {
  const bytes = iconv.encode(context('Café', 1), 'windows-1252');
  const { client, folder } = await editorOn({ [FILE]: bytes, ...declaring('latin1') });
  const refusal = { code: 'unencodable', message: expect.stringMatching(/WINDOWS-1252, has no "「"/) };
  expect((await folder.json('inbox', 'close', '1', '--as', 'cos')).error).toEqual(refusal);
  await client.open(FILE, context('Café', 1));
  const params = { name: 'inbox close', input: { id: '1', as: 'cos' }, cwd: folder.root };
  expect((await client.request('agentContracts/run', params)).error).toEqual(refusal);
  expect([fs.readFileSync(folder.path(FILE)), client.text(FILE)]).toEqual([bytes, context('Café', 1)]);
});

test('a new file is saved in the declared encoding, and our own files always as UTF-8', async () => {
  const { run, findings, json, read, path } = workspace(DECLARES_GB18030);
  await run('init', 'csf', '团队');
  await run('init', 'devcodex');
  expect(iconv.decode(fs.readFileSync(path('团队/cos-context.md')), 'gb18030')).toContain('§收件箱');
  await run('check', '--baseline', 'known.json', '--update-baseline');
  expect(read('known.json')).toContain('团队/cos-context.md');
  expect(await findings('--baseline', 'known.json')).toEqual([]);
  const { planId } = await json('plan', '--intent', 'fix', '--change', 'source-code');
  expect(read(`.agent-contracts/context/${planId}.json`)).toContain('01-项目信息.md');
  expect((await json('receipts')).receipts).toMatchObject([{ planId }]);
});

test("the merge driver reads git's temporary files in the encoding of the file that it is told of", async () => {
  const version = (title: string, subject: string) =>
    iconv.encode(context(subject, 1).replace(/^# .*/, `# ${title}`), 'big5');
  const { json, path } = workspace({
    'agent-contracts.json': JSON.stringify({ overrides: [{ files: ['team'], encoding: 'big5' }] }),
    base: version('標題', '主旨'),
    ours: version('新標題', '主旨'),
    theirs: version('標題', '新主旨'),
  });
  expect((await json('merge', 'base', 'ours', 'theirs')).error.code).toBe('unreadable');
  expect(await json('merge', 'base', 'ours', 'theirs', `team/${FILE}`)).toMatchObject({ conflicts: 0 });
  expect(iconv.decode(fs.readFileSync(path('ours')), 'big5')).toMatch(/^# 新標題\r\n[^]*\/ 新主旨\r\n/);
});

test('an unknown encoding is a fault of the settings, and declares nothing', async () => {
  const { findings } = workspace({ [FILE]: context('中文', 1), ...declaring('ansi') });
  expect(await findings()).toEqual(['core/invalid-settings agent-contracts.json:1']);
});

test.each([
  ['an image', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), 'core/unreadable'],
  ['UTF-16 without a mark', Buffer.from('{}', 'utf16le'), 'core/unreadable'],
  ['UTF-32', Buffer.from('fffe00007b000000', 'hex'), 'core/unreadable'],
  ['UTF-16 that was cut short', Buffer.from('fffe7b007d', 'hex'), 'core/encoding'],
  ['UTF-8 that was cut inside a character', Buffer.from('参谋长给开发者的').subarray(0, -2), 'core/encoding'],
])('%s has one finding', async (_, bytes, rule) => {
  expect(await workspace({ [FILE]: bytes }).findings()).toEqual([`${rule} ${FILE}:1`]);
});

test('the editor previews each likely encoding, and the pick is declared for that file', async () => {
  const { client, folder } = await editorOn({ [FILE]: iconv.encode(context('參謀長的收件箱', 1), 'big5') });
  await client.open(FILE);
  const offers = (await client.actions(FILE)).filter(({ title }) => title.startsWith('Declare'));
  expect(offers.map(({ title }) => title.split(':')[0])).toEqual(
    expect.arrayContaining(['Declare GB18030', 'Declare WINDOWS-1252']),
  );
  const readable = offers.filter(({ title }) => title.includes('參謀長的收件箱'));
  expect(readable).toHaveLength(1);
  await client.perform(readable[0]);
  expect(JSON.parse(folder.read('agent-contracts.json')).overrides).toEqual([{ files: [FILE], encoding: 'big5' }]);
  expect(await client.diagnostics(FILE)).toMatchObject([{ code: 'core/encoding', severity: 2 }]);
  await client.perform((await client.actions(FILE)).find(({ title }) => title.startsWith('Convert'))!);
  expect(folder.read(FILE)).toBe(context('參謀長的收件箱', 1));
  expect(JSON.parse(folder.read('agent-contracts.json')).overrides).toEqual([{ files: [FILE], encoding: 'utf-8' }]);
});
