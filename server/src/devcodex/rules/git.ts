import { expectation } from '../../core/json/schema';
import { t } from '../../core/language';
import { defineRule, fixOf } from '../../core/rules/rule';
import { declarationAt } from '../model/config/declared';
import { showPath, showValue } from '../model/config/display';
import { addMissing, setValue } from '../../core/json/edits';
import { CONFIG_SCHEMA, GIT, schemaAt } from '../upstream/configSchema';
import { configFile, wholeTarget } from './checkers';
import { inOverlay, inPolicies, policies } from './examples';
import { changeTo, choicesOf } from './jsonFixes';
import { onKey, onProperty } from './subjects';

const KEEP_CURRENT = 'keep-current';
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
    'The lists for `branchPolicy`, `worktreePolicy` and `crossBranchIntegration` are partly inferred, so another string is only a warning, and stays in the effective configuration.',
    '`branchPolicy`、`worktreePolicy` 和 `crossBranchIntegration` 的取值列表有一部分是推断的，因此其他字符串只给出警告，并保留在生效配置中。',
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
  summary: t(
    'A solo project has another branch policy than "keep-current".',
    'solo 项目的分支策略不是 "keep-current"。',
  ),
  explanation: t(
    'The two keys may come from different layers: an overlay that narrows `collaborationMode` to `solo` still inherits the `branchPolicy` of the base. It is silent when no layer sets `branchPolicy`.',
    '这两个键可能来自不同的层：overlay 把 `collaborationMode` 收窄为 `solo` 后，仍会继承 base 的 `branchPolicy`。没有任何一层设置 `branchPolicy` 时不报告。',
  ),
  messages: {
    found: t(
      'collaborationMode is "solo", which needs the branchPolicy "keep-current", but "{policy}" is in effect. Set it in this file.',
      'collaborationMode 为 "solo" 时 branchPolicy 须为 "keep-current"，而当前生效的是 "{policy}"。请在此文件中设置。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t('Set `branchPolicy` to `keep-current`.', '将 `branchPolicy` 设为 `keep-current`。'),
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
    if (mode?.property.value.value !== 'solo' || !branch) return;
    const policy = choicesOf(schemaAt(CONFIG_SCHEMA, BRANCH_POLICY) ?? {}).find(
      (each) => each === branch.property.value.value,
    );
    if (policy === undefined || policy === KEEP_CURRENT) return;
    // With neither key its own, an overlay arrives at the base's finding, which is shown once.
    const { file, property } = [mode, branch].find(({ layer }) => layer.folder === target.own.folder) ?? mode;
    const git = property.node.parent;
    const edits =
      branch.file === file || !git
        ? [setValue(branch.property.value, KEEP_CURRENT)]
        : addMissing(file, git, { branchPolicy: KEEP_CURRENT });
    const fix = fixOf(
      'unsafe',
      t(`Set branchPolicy to "${KEEP_CURRENT}"`, `将 branchPolicy 设为 "${KEEP_CURRENT}"`),
      file.path,
      ...edits,
    );
    report({ ...onProperty(file, property), message: 'found', values: { policy }, fixes: [fix] });
  },
});
