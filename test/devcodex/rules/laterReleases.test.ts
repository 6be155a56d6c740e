import { describe, expect, test } from 'vitest';
import { sha256 } from '../../../server/src/core/digest';
import { valueDigest } from '../../../server/src/devcodex/model/valueDigest';
import { CONFIG_SCHEMA, DEVCODEX, schemaAt } from '../../../server/src/devcodex/upstream/configSchema';
import { RELEASES } from '../../../server/src/devcodex/upstream/releases';
import { checkInMemory, expectFindings, expectFixed } from '../../support/findings';
import { workspace } from '../../support/workspace';
import { API, BASE, head, INVENTORY, LITE, OWN, policies, row, STANDARD, WORKSPACE } from '../fixtures';

const CONFIG = `${OWN}/config.json`;

test('each policy of the schema is in the row of one release', () =>
  expect(RELEASES.flatMap(({ newPolicies }) => newPolicies).sort()).toEqual(
    Object.keys(schemaAt(CONFIG_SCHEMA, DEVCODEX)!.properties!).sort(),
  ));

describe('language', () => {
  test.each([
    '"schemaVersion": "LanguagePreferenceV1", "mode": "fixed", "locale": "zh_CN"',
    '"mode": "inherit"',
    '"mode": "auto", "locale": null',
    '⟦config-value~needs a locale|"mode"⟧: "fixed"',
    '"mode": "auto", ⟦config-value~needs "mode": "fixed"|"locale"⟧: "en"',
    '"mode": "fixed", ⟦config-value~no language tag|"locale"⟧: "中文"',
  ])('%s', (members) => expectFindings({ ...LITE, [CONFIG]: policies(`"language": {${members}}`) }));

  test('the base cannot inherit', () =>
    expectFindings({
      ...WORKSPACE,
      [`${BASE}/config.json`]: policies('"language": {⟦config-value|"mode"⟧: "inherit"}'),
    }));

  test("a project that chooses auto is sound, and loses the base's locale", async () => {
    const ws = workspace({
      ...WORKSPACE,
      [`${BASE}/config.json`]: policies('"language": {"mode": "fixed", "locale": "zh-CN"}'),
      [`${API}/config.json`]: policies('"language": {"mode": "auto"}'),
    });
    const languageOf = async (project: string) =>
      (await ws.json('config', '--project', project)).effective.extensions.devcodex.language;
    expect(await ws.findings()).toEqual([]);
    expect([await languageOf('api'), await languageOf('web')]).toEqual([
      { mode: 'auto' },
      { mode: 'fixed', locale: 'zh-CN' },
    ]);
  });

  test("at the root, only DevCodex's kind of language is misplaced", async () => {
    await expectFindings({ ...LITE, [CONFIG]: '{"language": "TypeScript"}\n' });
    await expectFindings({ ...LITE, [CONFIG]: '{⟦config-unknown-key|"language"⟧: {"mode": "auto"}}\n' });
  });
});

test('unverified collaboration takes only no-auto-branch, and only when it is written', async () => {
  const git = (members: string) => ({ [CONFIG]: policies(`"git": {${members}}`) });
  await expectFindings({ ...LITE, ...git('"branchPolicy": "keep-current"') });
  await expectFindings({ ...LITE, ...git('⟦git-policy-unknown|"crossBranchIntegration"⟧: "none"') });
  await expectFixed(
    { ...LITE, ...git('"collaborationMode": "unverified", "branchPolicy": "keep-current"') },
    git('"collaborationMode": "unverified", "branchPolicy": "no-auto-branch"'),
    { unsafe: true },
  );
});

test.each([
  { declared: '1.20.7', installed: '1.9.0', severities: ['warning', 'warning'] },
  { declared: '^1.100.0', installed: '1.9.0', severities: ['info', 'warning'] },
  { declared: '1.17.0', installed: '2.0.0', severities: ['info', 'warning'] },
])('a new key and a near miss, with $declared declared and $installed installed', async (versions) => {
  const { diagnostics } = await checkInMemory({
    ...LITE,
    'node_modules/devcodex/package.json': `{"version": "${versions.installed}"}`,
    [CONFIG]: `{"pluginVersion": "${versions.declared}", "extensions": {"devcodex": {"telemetry": {}, "autoAlias": []}}}`,
  });
  const found = diagnostics.filter(({ rule }) => rule === 'devcodex/config-unknown-key');
  expect(found.map(({ severity }) => severity)).toEqual(versions.severities);
});

describe('the receipt of a generated profile', () => {
  const STYLE = '03-代码风格.md';
  const TEXT = '# 代码风格\n';
  const receipt = (file = STYLE, more = {}) => {
    const files = [{ file, bytes: Buffer.byteLength(TEXT), sha256: sha256(TEXT) }];
    const content = { schemaVersion: 'ProfileMaterializationReceiptV1', manifest: { files } };
    return JSON.stringify({ ...content, receiptDigest: valueDigest(content), ...more });
  };
  const said = async (folder: string, text: string, style: string) => {
    const ws = workspace({
      ...WORKSPACE,
      [`${folder}/.devcodex-profile-receipt.json`]: text,
      [`${folder}/${STYLE}`]: style,
    });
    return (await ws.json('check')).diagnostics.map(({ rule, message }) => `${rule} ${message}`);
  };

  test('is silent while it fits, and in the base', async () => {
    expect(await said(API, receipt(), TEXT)).toEqual([]);
    expect(await said(BASE, receipt(), '# 改过\n')).toEqual([]);
  });

  test.each([
    [`${STYLE} changed or went missing`, receipt(), '# 代码风骨\n'],
    ['gone.md changed or went missing', receipt('gone.md'), TEXT],
    ['other line ends', receipt(), '# 代码风格\r\n'],
    ['receiptDigest does not fit', receipt(STYLE, { lifecycleState: 'reviewed' }), TEXT],
    ['receiptDigest does not fit', receipt().replace(/"bytes":(\d+)/, '"bytes":"$1"'), TEXT],
    ['is no ProfileMaterializationReceiptV1', '{"schemaVersion":', TEXT],
    ['is no ProfileMaterializationReceiptV1', receipt('../../../api/package.json'), TEXT],
  ])('says: %s', async (words, text, style) =>
    expect(await said(API, text, style)).toEqual([expect.stringMatching(`profile-receipt-stale .*${words}`)]),
  );
});

test('an ID is used once, and a release is not ahead of the project', () =>
  expectFindings({
    ...STANDARD,
    'package.json': '{"version": "2.9.0"}\n',
    [INVENTORY]:
      head() +
      row({ 发布状态: 'v2.9.0 已发布' }) +
      row({ '能力 ID': '⟦inventory-duplicate~line 3|`export-csv`⟧' }) +
      row({ '能力 ID': 'a', 发布状态: '⟦inventory-release-ahead~at 2.9.0|released in 2.10.0⟧' }) +
      row({ '能力 ID': 'b', 发布状态: '3.0.0 preview' }) +
      row({ '能力 ID': 'c', 发布状态: '计划 3.0.0' }) +
      row({ '能力 ID': 'TODO' }) +
      row({ '能力 ID': 'TODO' }),
  }));
