/** Holds today's build against what `record.ts` took from a release. A recording is never edited. */
import * as fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ROOT, workspace, type Workspace } from '../support/workspace';
import { answersOf, buildAt, namesOf } from './surface';

const release = JSON.parse(fs.readFileSync(`${__dirname}/releases/0.1.0.json`, 'utf8'));

/** The workspace as the release left it, a few minutes later: a plan lasts a day. */
function storedWorkspace() {
  const stored = workspace();
  for (const [name, { text, base64 }] of Object.entries<{ text?: string; base64: string }>(release.files)) {
    stored.write({ [name]: text ?? Buffer.from(base64, 'base64') });
    fs.utimesSync(stored.path(name), release.inputTime, release.inputTime);
  }
  vi.useFakeTimers({ toFake: ['Date'], now: (release.inputTime + 600) * 1000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  return stored;
}

/** The one upgrade step: that release read GB18030 with no setting. */
function declareEncoding({ read, write }: Workspace) {
  const override = '"overrides": [{ "files": ["legacy/**"], "encoding": "gb18030" }, ';
  write({ 'agent-contracts.json': read('agent-contracts.json').replace('"overrides": [', override) });
}

/** What the release had and today's build lacks, each with its heading. */
function lost(then: Record<string, string[]>, now: Record<string, string[]>) {
  return Object.entries(then).flatMap(([heading, list]) =>
    list.filter((each) => !now[heading]?.includes(each)).map((each) => `${heading}: ${each}`),
  );
}

test('every rule, flag, tool, setting, command and view keeps its name, and no tool asks for more', async () => {
  const { names, requiredArguments } = await namesOf({ ...workspace(), home: ROOT });
  expect(lost(release.names, names)).toEqual([]);
  const ofOldTools = Object.entries(requiredArguments).filter(([tool]) => tool in release.requiredArguments);
  // The release refused a plan with no intent too, though its schema did not say so.
  expect(lost(Object.fromEntries(ofOldTools), release.requiredArguments)).toEqual(['devcodex_plan: intent']);
});

test('commands and LSP requests keep their exit status, refusal codes and JSON keys', async () => {
  const stored = storedWorkspace();
  declareEncoding(stored);
  expect(lost(release.answers, await answersOf(buildAt(ROOT, stored.root)))).toEqual([]);
});

test('its settings are valid, and apply', async () => {
  const { json, findings } = storedWorkspace();
  expect(await findings('agent-contracts.json', 'archive')).toEqual([]);
  expect((await json('check', 'faulty')).diagnostics).toMatchObject([{ severity: 'warning' }]);
  expect((await json('inbox', 'list', '--root', 'csf')).boxes[0].limit).toBe(12);
});

test('its baseline still accepts its findings', async () => {
  const { json, findings } = storedWorkspace();
  expect(await findings('faulty')).toEqual(['csf/sentinel-unclosed faulty/cos-context.md:5']);
  expect(await json('check', 'faulty', '--baseline', 'baseline.json')).toMatchObject({ diagnostics: [], baselined: 1 });
});

test('its receipt is still delivered, its plan can be loaded from, and a change makes it stale', async () => {
  const { json, write } = storedWorkspace();
  const planId = /plan-\w+/.exec(Object.keys(release.files).join())![0];
  expect((await json('receipts')).receipts).toMatchObject([{ planId, status: 'delivered' }]);
  const load = () => json('load', '--project', 'api', '--plan', planId, '02-架构约束.md');
  expect(JSON.stringify(await load())).toContain('页面不直接访问数据库');
  write({ '.devcodex/workspace/profile/02-架构约束.md': '# 架构约束\n\n改过了。\n' });
  expect((await load()).error.code).toBe('PROFILE_SOURCE_CHANGED');
});

test('its record of a compiled profile is fresh until the profile changes', async () => {
  const { json, read, write } = storedWorkspace();
  const [profile] = (await json('profile', 'status')).profiles;
  expect(profile.local).toBe('fresh');
  write({ [profile.file]: `${read(profile.file)}// Changed.\n` });
  expect((await json('profile', 'status')).profiles[0].local).toBe('stale');
});

test('its sweep record still keeps a number from being used twice', async () => {
  const { findings, read, write } = storedWorkspace();
  expect(await findings('csf')).toEqual([]);
  write({ 'csf/dev-context.md': read('csf/dev-context.md').replaceAll('MSG:2 ', 'MSG:1 ') });
  expect(await findings('csf')).toEqual(['csf/number-reused csf/dev-context.md:5']);
});

test('a GB18030 file that it edited is read and edited, once its encoding is declared', async () => {
  const stored = storedWorkspace();
  const { json, path } = stored;
  const [undeclared] = (await json('check', 'legacy')).diagnostics;
  expect(undeclared).toMatchObject({ severity: 'error', message: expect.stringContaining('"encoding": "gb18030"') });
  declareEncoding(stored);
  const text = () => new TextDecoder('gb18030', { fatal: true }).decode(fs.readFileSync(path('legacy/cos-context.md')));
  const before = text();
  expect(before).toContain('含四字节的𠮷和欧元符号€。');
  expect((await json('inbox', 'list', '--root', 'legacy')).boxes[0].entries).toMatchObject([
    { subject: '旧编码的文件' },
  ]);
  await json('inbox', 'hold', '1', '--root', 'legacy', '--as', 'cos');
  expect(text()).toBe(before.replace('assign-', 'hold-assign-'));
});
