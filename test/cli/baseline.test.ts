import { expect, test } from 'vitest';
import { ALL_FAULTY_FILES, CSF_FAULT } from '../support/oneFaultEach';
import { workspace } from '../support/workspace';

const BASELINE = ['--baseline', 'ci/baseline.json'];
const { file } = CSF_FAULT;

async function adopted() {
  const ws = workspace(ALL_FAULTY_FILES);
  expect((await ws.run('check', ...BASELINE, '--update-baseline')).status).toBe(0);
  return ws;
}

test('accepted findings stay quiet after lines move, in another language and from another folder', async () => {
  const ws = await adopted();
  ws.write({ [file]: `前言\n\n${ws.read(file)}`.replaceAll('\n', '\r\n') });
  expect(await ws.json('check', ...BASELINE, '--lang', 'zh-CN')).toMatchObject({ diagnostics: [], baselined: 3 });
  expect((await ws.runIn('team', 'check', '--baseline', '../ci/baseline.json')).status).toBe(0);
});

test('one more finding of the same kind is new', async () => {
  const ws = await adopted();
  ws.write({ [file]: `${ws.read(file)}\n<!-- @MSG:5 -->\nassign-Dev→CoS / 再问\n内容：错误码。\n${CSF_FAULT.at}\n` });
  expect(await ws.findings(...BASELINE)).toEqual([`${CSF_FAULT.rule} ${file}:13`]);
});

test('an update of one path keeps the entries of the others', async () => {
  const ws = await adopted();
  ws.write({ [file]: CSF_FAULT.fixed });
  await ws.run('check', 'team', ...BASELINE, '--update-baseline');
  const { version, findings } = JSON.parse(ws.read('ci/baseline.json'));
  expect([version, findings.map(({ rule }) => rule)]).toEqual([1, ['devcodex/config-value', 'profile/tool-binding']]);
});

test.each(['{ "name": "a package" }', '{ "version": 2, "findings": [] }', '{ "version": 1, "findi'])(
  '%s is neither used nor overwritten',
  async (text) => {
    const ws = workspace({ ...CSF_FAULT.files, 'ci/baseline.json': text });
    for (const flags of [[], ['--update-baseline']]) {
      expect(await ws.json('check', ...BASELINE, ...flags)).toMatchObject({ error: { code: 'baseline-invalid' } });
    }
    expect(ws.read('ci/baseline.json')).toBe(text);
  },
);
