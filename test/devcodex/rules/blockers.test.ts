/** Whatever blocks a plan is a finding. */
import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { expectFindings, expectFixed } from '../../support/findings';
import { ROOT, workspace } from '../../support/workspace';
import { API, BASE, LITE, OWN, readme, standard, without, WORKSPACE } from '../fixtures';

const README = `${OWN}/README.md`;
const DECLARES = (tier: string) => ({ [`${API}/01-项目信息.md`]: `# 项目信息\n\nProfile 档位：${tier}\n` });
const table = (headers: string) =>
  readme('profile-lite', `\n| ${headers} |\n| --- | --- |\n| \`08-部署.md\` | 部署 |\n`);
const DEPLOY = { [`${OWN}/08-部署.md`]: '# 部署\n' };

test.each([
  {
    cause: 'a higher tier that only 01 declares',
    files: { ...WORKSPACE, ...without(standard(API), `${API}/README.md`), ...DECLARES('profile-standard') },
    says: 'plans take the tier from README.md alone, which gives profile-lite and not profile-standard',
  },
  {
    cause: 'a lower tier that only 01 declares',
    files: { ...WORKSPACE, [`${BASE}/README.md`]: readme('profile-standard'), ...DECLARES('profile-lite') },
    says: '04-测试规范.md is missing, which blocks every DevCodex plan',
  },
])('$cause is reported, and the fix unblocks the plan', async ({ files, says }) => {
  const ws = workspace(files);
  const plan = () => ws.json('plan', '--intent', 'fix', '--change', 'source-code', '--project', 'api');
  const blocked = await plan();
  expect(blocked.exitCondition).toBe('blocked');
  expect((await ws.run('check')).stdout).toContain(says);
  expect((await ws.json('config', '--project', 'api')).profile.planTier).toBe(blocked.baselineContext.profileTier);
  expect((await ws.run('config', '--project', 'api')).stdout).toContain('Plans go by');
  await ws.run('check', '--fix-unsafe');
  expect((await plan()).exitCondition).toBe('relevant-complete');
});

test('the example has a plan for each project, of the tier that config names', async () => {
  const ws = workspace();
  fs.cpSync(`${ROOT}/examples/devcodex`, ws.root, { recursive: true });
  for (const project of ['api', 'web']) {
    const { profile } = await ws.json('config', '--project', project);
    expect(await ws.json('plan', '--intent', 'fix', '--change', 'source-code', '--project', project)).toMatchObject({
      exitCondition: 'relevant-complete',
      baselineContext: { profileTier: profile.tier },
    });
  }
});

test.each([
  ['文件 | 内容', '文件 | 内容说明'],
  ['文件名 | 说明', '文件 | 说明'],
  ['Document | Purpose', 'File | Purpose (description)'],
])('a table headed %s is no catalog, and the message and the fix say so', async (written, corrected) => {
  await expectFindings({
    ...LITE,
    [README]: table(written),
    [`${OWN}/08-部署.md`]: '⟦file-uncatalogued~the table on line 5 of README.md is no catalog|# 部署⟧\n',
  });
  await expectFixed({ ...LITE, ...DEPLOY, [README]: table(written) }, { [README]: table(corrected) }, { unsafe: true });
});

test.each(['profile－lite', 'profile_lite', 'profile lite', 'ｐｒｏｆｉｌｅ-lite', 'profile–lite', 'lite'])(
  'the tier %s is mistyped',
  async (name) => {
    await expectFindings({ ...LITE, [README]: readme(`⟦tier-invalid~Write profile-lite|${name}⟧`) });
    await expectFixed({ ...LITE, [README]: readme(name) }, { [README]: readme() }, { unsafe: true });
  },
);

test.each([
  'Profile tier: standard files are listed below.',
  'Profile 档位：lite（`profile-lite`）',
  'Profile 档位：见下文',
])('"%s" is no mistyped tier', (line) => expectFindings({ ...LITE, [README]: readme('profile-lite', `\n${line}\n`) }));
