import { pathToFileURL } from 'node:url';
import sarifSchema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { widthOf } from '../../server/src/cli/width';
import { ALL_FAULTY_FILES, CSF_FAULT, DEVCODEX_FAULT } from '../support/oneFaultEach';
import { workspace } from '../support/workspace';

const ODD_PATH = { '团队 100%, #1/cos-context.md': CSF_FAULT.files[CSF_FAULT.file] };
const withKey = (key: string) => ({ 'agent-contracts.json': `{ ${JSON.stringify(key)}: 1 }` });

test.each([
  ['abc', 3],
  ['订单', 4],
  ['😀', 2],
  ['𠮷', 2],
  ['e\u0301', 1],
  ['⚠️', 2],
  ['👩‍💻', 2],
  ['👍🏽', 2],
])('%s takes %i cells', (text, cells) => {
  expect(widthOf(text)).toBe(cells);
});

test('pretty lines the marker up under wide characters', async () => {
  const { stdout } = await workspace(DEVCODEX_FAULT.files).run('check');
  expect(stdout).toContain('.devcodex/profile/config.json:1:24 error devcodex/config-value\n');
  expect(stdout).toContain(
    ['    1 | { "_comment": "😀 订单", "mode": "DEV" }', `      | ${' '.repeat(25)}^^^^^^`].join('\n'),
  );
});

test('pretty shows control characters in place of obeying them, and cuts a long line', async () => {
  const ws = workspace({
    'agent-contracts.json': `{ /* \x1b[2J ${'x'.repeat(5000)} \x1b[31m */ "a\\u001b[1m\\n::error::b": 1 }`,
  });
  const { stdout } = await ws.run('check');
  expect(stdout).toContain('␛[31m');
  expect(stdout).not.toContain('\x1b');
  expect(stdout).not.toMatch(/^\s*::error/m);
  expect(stdout.length).toBeLessThan(600);
});

test('github gives one escaped command for each finding', async () => {
  const { stdout, status } = await workspace({ ...ODD_PATH, ...withKey('50%\n::stop-commands::x') }).run(
    'check',
    '--format',
    'github',
  );
  expect(status).toBe(1);
  expect(stdout.trimEnd().split('\n')).toEqual([
    expect.stringMatching(
      /^::error file=agent-contracts.json,line=1,.*title=core\/invalid-settings::.*50%25%0A::stop-commands::x/,
    ),
    expect.stringMatching(
      /^::error file=团队 100%25%2C #1\/cos-context.md,line=8,endLine=8,col=\d+,endColumn=\d+,title=csf\/sentinel-mismatch::/,
    ),
  ]);
});

test('sarif is valid against its schema, with encoded paths and no link of a user', async () => {
  const ws = workspace({ ...ALL_FAULTY_FILES, ...ODD_PATH, ...withKey('{0}[click](https://example.invalid)') });
  const log = JSON.parse((await ws.run('check', '--format', 'sarif')).stdout);
  // The schema is written in draft 4, of which it uses nothing that draft 7 reads otherwise.
  const { $schema, id, ...schema } = sarifSchema;
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  expect([$schema, id, validate(log), validate.errors]).toEqual([
    expect.stringContaining('draft-04'),
    expect.stringContaining('2.1.0'),
    true,
    null,
  ]);
  expect(validate({ ...log, runs: [{ results: [] }] })).toBe(false);
  const [{ results, tool }] = log.runs;
  expect(results.map((result) => tool.driver.rules[result.ruleIndex].id)).toEqual(
    results.map((result) => result.ruleId),
  );
  expect(results).toHaveLength(5);
  expect(results[1].message.text).toContain('{{0}}\\[click\\](');
  expect(results[4].locations[0].physicalLocation.artifactLocation.uri).toBe(
    '%E5%9B%A2%E9%98%9F%20100%25%2C%20%231/cos-context.md',
  );
});

test('sarif names its language, and a file outside the working directory by an absolute URI', async () => {
  const ws = workspace({ ...CSF_FAULT.files, 'inner/notes.md': '' });
  const { stdout } = await ws.runIn('inner', 'check', '..', '--format', 'sarif', '--lang', 'zh-CN');
  const [{ language, results }] = JSON.parse(stdout).runs;
  expect(language).toBe('zh-CN');
  expect(results[0].locations[0].physicalLocation.artifactLocation).toEqual({
    uri: pathToFileURL(ws.path(CSF_FAULT.file)).href,
  });
});
