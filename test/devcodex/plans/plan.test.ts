import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { valueDigest } from '../../../server/src/devcodex/model/valueDigest';
import { workspace } from '../../support/workspace';
import { ARCHITECTURE, INFO, OWN, profileIn, STYLE, WORKSPACE } from './fixtures';

const CATALOG =
  '| 文件 | 说明 | 必须 |\n| --- | --- | --- |\n| `08-部署.md` | 部署 | 按需 |\n| `notes.md` | 笔记 | 按需 |\n';
const EXTRA = [
  '04-测试规范.md',
  '05-交付发布规范.md',
  '06-功能清单.md',
  '07-用户文档与契约规范.md',
  '08-部署.md',
  'notes.md',
];
const CLOSED_LOOP = profileIn(OWN, {
  'README.md': `Profile 档位：profile-closed-loop\n\n${CATALOG}`,
  'config.local.json': '{"connections": {"db": {"password": "hunter2secret"}}}',
  ...Object.fromEntries(EXTRA.map((name) => [name, '# 标题\n'])),
});
const ALL = '01 02 03 04 05 06 07 08';

const plan = (ws, flags: string) => ws.json('plan', ...flags.split(' ').filter(Boolean));

describe('selection', () => {
  test.each([
    ['--intent chat', '', null],
    ['--intent analyze --change project-info', '01', null],
    ['--intent analyze --change source-code', '02', null],
    ['--intent analyze --change config', '01 02', null],
    ['--intent self-fix --change code-style', '01 02 03', null],
    ['--intent dev --change testing --change feature-state,testing', '04 06', null],
    ['--intent dev --change docs', '01 02 03 07', null],
    ['--intent analyze --change public-contract', '01 02 03 04 06 07', null],
    ['--intent dev --change security,release', ALL, 'release'],
    ['--intent dev --change release,destructive --cross-service', ALL, 'cross-service'],
    ['--intent dev --confidence 0.59 --cross-service', ALL, 'low-confidence'],
    ['--intent audit --confidence 0', ALL, 'audit-intent'],
    ['--intent audit --full --reason migration', ALL, 'migration'],
    ['--intent chat --local', '', null],
    ['--intent analyze --change config --local', '01 02 co', null],
    ['--intent chat --select notes.md=a=b', 'no', null],
  ])('%s', async (flags, prefixes, reason) => {
    const { profile, fullReadReason, exitCondition } = await plan(workspace(CLOSED_LOOP), flags);
    expect(profile.selectedFiles.map((name) => name.slice(0, 2)).join(' ')).toBe(prefixes);
    expect([fullReadReason, exitCondition]).toEqual([reason, reason ? 'escalated-full' : 'relevant-complete']);
  });

  test('an unclassified or missing file blocks the plan, which is still stored', async () => {
    const ws = workspace(profileIn(OWN, { 'README.md': 'Profile 档位：profile-standard\n', '笔记.md': '' }));
    expect((await ws.run('plan', '--intent', 'chat')).status).toBe(1);
    expect((await plan(ws, '--intent chat')).profile).toMatchObject({
      unclassifiedFiles: ['笔记.md'],
      missingFiles: ['04-测试规范.md', '05-发布规范.md'],
    });
    expect((await ws.json('load', INFO)).error.code).toBe('CONTEXT_PLAN_BLOCKED');
    expect((await plan(ws, '--intent chat --select 笔记.md=why')).profile.unclassifiedFiles).toEqual([]);
  });

  test('each source names its layer and its path from the folder that holds .devcodex', async () => {
    const ws = workspace({ ...WORKSPACE, [`.devcodex/api/profile/${STYLE}`]: '# 风格\n' });
    const { stdout } = await ws.runIn('api', 'plan', '--intent', 'fix', '--change', 'config', '--json');
    const { identity, selectedSources } = JSON.parse(stdout);
    expect(identity).toMatchObject({ project: 'api', activeRoot: '.devcodex/api' });
    expect(selectedSources.slice(1, 3)).toMatchObject([
      { selector: ARCHITECTURE, sourceLayer: 'workspace', reasonCode: 'intent-change-type' },
      { sourceLayer: 'project:api', sourceRefs: [{ path: `.devcodex/api/profile/${STYLE}`, size: 9 }] },
    ]);
  });
});

describe('refusals store nothing', () => {
  test.each([
    ['--change nonsense', 'CONTEXT_INTENT_REQUIRED'],
    ['--intent fixx --change nonsense', 'CONTEXT_INTENT_INVALID'],
    ['--intent fix --change nonsense', 'CONTEXT_PLAN_INVALID'],
    ['--intent fix --risk low', 'CONTEXT_PLAN_INVALID'],
    ['--intent fix --confidence 1.5', 'CONTEXT_PLAN_INVALID'],
    ['--intent audit', 'CONTEXT_CHANGE_TYPES_REQUIRED'],
    ['--intent fix --full --project nowhere', 'CONTEXT_FULL_REASON_REQUIRED'],
    ['--intent chat --project nowhere', 'PROFILE_TARGET_NOT_FOUND'],
    ['--intent chat --baseline 00 --select x', 'CONTEXT_BASELINE_STALE'],
    ['--intent chat --select notes.md', 'CONTEXT_PLAN_INVALID'],
    ['--intent chat --select ../notes.md=why', 'CONTEXT_PLAN_INVALID'],
    ['--intent chat --select config.local.json=why', 'CONTEXT_PLAN_INVALID'],
    ['--intent chat --confidence high', 'wrong-call'],
  ])('%s', async (flags, code) => {
    const ws = workspace(CLOSED_LOOP);
    expect((await plan(ws, flags)).error.code).toBe(code);
    expect(ws.exists('.agent-contracts')).toBe(false);
  });

  test('a missing config.json blocks a plan only when the catalog requires it', async () => {
    const catalog = (need: string) => `| 文件 | 必须 |\n| --- | --- |\n| config.json | ${need} |\n`;
    const ws = workspace(profileIn(OWN, { 'README.md': catalog('按需') }));
    expect((await plan(ws, '--intent chat')).exitCondition).toBe('relevant-complete');
    ws.write({ [`${OWN}/README.md`]: catalog('是') });
    expect(await plan(ws, '--intent chat')).toMatchObject({
      exitCondition: 'blocked',
      existenceSources: [{ selector: 'config.json', exists: false }],
    });
  });

  test('a broken configuration comes before a missing README', async () => {
    const ws = workspace({ [`${OWN}/config.json`]: '{' });
    expect((await plan(ws, '--intent chat')).error.code).toBe('PROFILE_CONFIG_INVALID');
    ws.write({ [`${OWN}/config.json`]: '{}' });
    expect((await plan(ws, '--intent chat')).error.code).toBe('PROFILE_MISSING');
  });
});

describe('identity and storage', () => {
  test('the content id follows the request and the selected files, never the epoch', async () => {
    const ws = workspace(profileIn(OWN));
    const flags = '--intent analyze --change architecture';
    const first = await plan(ws, flags);
    const { planId, planContentId, identity } = first;
    const { contextEpoch, invocationNonce } = identity;
    expect(planId).toBe(`plan-${valueDigest({ planContentId, contextEpoch, invocationNonce }).slice(0, 24)}`);
    ws.write({ [`${OWN}/${STYLE}`]: '# not selected\n' });
    const second = await plan(ws, `${flags} --confidence 0.9 --baseline ${first.baselineContext.baselineDigest}`);
    expect(second.reuseFrom).toEqual({ planId, planContentId });
    ws.write({ [`${OWN}/${ARCHITECTURE}`]: '# selected\n' });
    expect((await plan(ws, flags)).reuseFrom).toBeNull();
  });

  test('the newest 50 are kept, in a folder that git ignores', async () => {
    const ws = workspace(profileIn(OWN));
    const ids: string[] = [];
    for (let count = 0; count < 52; count++) ids.push((await plan(ws, '--intent chat')).planId);
    expect((await ws.json('receipts')).receipts.map(({ planId }) => planId)).toEqual(ids.slice(2).reverse());
    expect(ws.read('.agent-contracts/context/.gitignore')).toBe('*\n');
  }, 60_000);

  test('no secret is shown, no body is stored, and .devcodex is untouched', async () => {
    const ws = workspace({ ...CLOSED_LOOP, [`${OWN}/config.json`]: '{"apiKey": "hunter2secret"}' });
    const listing = () => fs.readdirSync(ws.path('.devcodex'), { recursive: true });
    const before = listing();
    const made = await plan(ws, '--intent dev --change release --local');
    const loaded = await ws.json('load', 'README.md', 'config.json', 'config.local.json', INFO);
    expect(loaded.files[1].body).toBe('{\n  "apiKey": "***"\n}');
    expect(JSON.stringify([made, loaded])).not.toContain('hunter2secret');
    expect(ws.read(`.agent-contracts/context/${made.planId}.json`)).not.toMatch(/hunter2|订单服务|档位/);
    expect(listing()).toEqual(before);
  });
});
