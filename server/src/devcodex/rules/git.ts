import { expectation } from '../../core/json/schema';
import { t } from '../../core/language';
import { defineRule, fixOf } from '../../core/rules/rule';
import { declarationAt } from '../model/config/declared';
import { showPath, showValue } from '../model/config/display';
import { addMissing, setValue } from '../../core/json/edits';
import { BRANCH_POLICY_OF, CONFIG_SCHEMA, GIT, schemaAt } from '../upstream/configSchema';
import { configFile, wholeTarget } from './checkers';
import { inOverlay, inPolicies, policies } from './examples';
import { changeTo, choicesOf } from './jsonFixes';
import { onKey, onProperty } from './subjects';

const BRANCH_POLICY = [...GIT, 'branchPolicy'];

export const gitAuthorizationLowered = defineRule({
  id: 'devcodex/git-authorization-lowered',
  severity: 'error',
  summary: t('A layer switches off the authorization of shared git actions.', '某一层关闭了 git 共享操作的显式授权。'),
  explanation: t(
    "Branching, committing and pushing always need the user's explicit word. No layer may change that, and the effective value stays `true`.",
    '建分支、提交和推送始终需要用户明确授权。任何一层都不能更改，生效值始终是 `true`。',
  ),
  messages: {
    found: t(
      'sharedActionsRequireExplicitAuthorization cannot be false: branching, committing and pushing always need authorization. Set it to true.',
      'sharedActionsRequireExplicitAuthorization 不能为 false：建分支、提交和推送始终需要授权。请改为 true。',
    ),
  },
  fix: {
    safety: 'safe',
    description: t('Set it to `true`, which is in effect anyway.', '改为 `true`，即实际生效的值。'),
  },
  example: inPolicies(
    '"git": { "sharedActionsRequireExplicitAuthorization": false }',
    '"git": { "sharedActionsRequireExplicitAuthorization": true }',
  ),
  on: configFile,
  check({ file, faults }, report) {
    for (const fault of faults('authorization')) {
      const fix = fixOf('safe', t('Set to true', '改为 true'), file.path, setValue(fault.node, true));
      report({ ...onKey(file, fault), message: 'found', fixes: [fix] });
    }
  },
});

export const gitPolicyUnknown = defineRule({
  id: 'devcodex/git-policy-unknown',
  severity: 'warning',
  summary: t('A git policy has a value that we do not know.', 'git 策略的取值不在已知列表中。'),
  explanation: t(
    'A later release may list more values for `branchPolicy`, `worktreePolicy` and `crossBranchIntegration`, so another string is only a warning, and stays in the effective configuration.',
    '`branchPolicy`、`worktreePolicy` 和 `crossBranchIntegration` 在以后的版本中可能有更多取值，因此其他字符串只给出警告，并保留在生效配置中。',
  ),
  messages: {
    found: t(
      '{key} is {found}, where we expect {expected}. Check it against your DevCodex release.',
      '{key} 的值是 {found}，而预期为 {expected}。请对照所用的 DevCodex 版本确认。',
    ),
  },
  fix: { safety: 'choice', description: t('Pick a known value.', '选择一个已知的值。') },
  example: inPolicies('"git": { "branchPolicy": "keep-curent" }', '"git": { "branchPolicy": "keep-current" }'),
  on: configFile,
  check({ file, faults }, report) {
    for (const fault of faults('git-policy')) {
      const { path, node, schema } = fault;
      const values = { key: showPath(path), found: showValue(node.value), expected: expectation(schema) };
      const fixes = choicesOf(schema).map((choice) => changeTo('choice', file, node, choice));
      report({ ...onKey(file, fault), message: 'found', values, fixes });
    }
  },
});

export const gitSoloBranchPolicy = defineRule({
  id: 'devcodex/git-solo-branch-policy',
  severity: 'error',
  summary: t('The branch policy does not go with the collaboration mode.', '分支策略与协作模式不匹配。'),
  explanation: t(
    '`solo` allows only `keep-current`, and a written `unverified` only `no-auto-branch`. The two keys may come from different layers: an overlay that narrows `collaborationMode` to `solo` still inherits the `branchPolicy` of the base. It is silent when no layer sets `branchPolicy`.',
    '`solo` 只允许 `keep-current`；明确写出的 `unverified` 只允许 `no-auto-branch`。这两个键可能来自不同的层：overlay 把 `collaborationMode` 收窄为 `solo` 后，仍会继承 base 的 `branchPolicy`。没有任何一层设置 `branchPolicy` 时不报告。',
  ),
  messages: {
    found: t(
      'collaborationMode is "{mode}", which needs the branchPolicy "{wanted}", but "{policy}" is in effect. Set it in this file.',
      'collaborationMode 为 "{mode}" 时 branchPolicy 须为 "{wanted}"，而当前生效的是 "{policy}"。请在此文件中设置。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t('Set the `branchPolicy` that the mode allows.', '将 `branchPolicy` 设为该模式允许的值。'),
  },
  example: inOverlay(
    policies('"git": { "branchPolicy": "no-auto-branch" }'),
    '"git": { "collaborationMode": "solo" }',
    '"git": { "collaborationMode": "solo", "branchPolicy": "keep-current" }',
  ),
  on: wholeTarget,
  check({ declared, target }, report) {
    const mode = declarationAt(declared, [...GIT, 'collaborationMode']);
    const branch = declarationAt(declared, BRANCH_POLICY);
    const wanted = BRANCH_POLICY_OF.get(mode?.property.value.value);
    if (!mode || !branch || wanted === undefined) return;
    const policy = choicesOf(schemaAt(CONFIG_SCHEMA, BRANCH_POLICY) ?? {}).find(
      (each) => each === branch.property.value.value,
    );
    if (policy === undefined || policy === wanted) return;
    // Reports on the target's own key. An overlay with neither repeats the base's finding, which is shown once.
    const { file, property } = [mode, branch].find(({ layer }) => layer.folder === target.own.folder) ?? mode;
    const git = property.node.parent;
    const edits =
      branch.file === file || !git
        ? [setValue(branch.property.value, wanted)]
        : addMissing(file, git, { branchPolicy: wanted });
    const fix = fixOf(
      'unsafe',
      t(`Set branchPolicy to "${wanted}"`, `将 branchPolicy 设为 "${wanted}"`),
      file.path,
      ...edits,
    );
    const values = { mode: String(mode.property.value.value), wanted, policy };
    report({ ...onProperty(file, property), message: 'found', values, fixes: [fix] });
  },
});
