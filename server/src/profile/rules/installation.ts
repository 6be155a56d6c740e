/** What a profile needs from the installation around it. */
import { t, type Text } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { basename, dirname } from '../../core/paths';
import { defineRule } from '../../core/rules/rule';
import { shortened } from '../../core/text/shorten';
import { setString } from '../edits/code';
import { nodesNamed, type Element } from '../model/prompt';
import { given, isLiteral, itemsOf, nonBlankStringOf, stringOf, valueAt } from '../model/values';
import { SYSTEM_SKILLS } from '../upstream/paths';
import { hostMessageLine } from '../workspace/hostErrors';
import { headingsIn, importTarget, sectionOf } from '../workspace/importPaths';
import { skillsFolderBeside, skillsOf } from '../workspace/skills';
import { hostStatusOf, type StaleReason } from '../workspace/status';
import { soundProfile } from './checkers';
import { example, sampleFiles, USER_ROOT } from './examples';
import { changeTo, NEAREST_NAME_FIX } from './rule';

const STALE_REASONS: Readonly<Record<StaleReason, Text>> = {
  source_changed: t('the saved file has changed', '已保存的文件有改动'),
  artifact_missing: t('its artifact is missing', '编译产物已丢失'),
  artifact_changed: t('its artifact was altered', '编译产物被改动过'),
  dependency_changed: t('a file that it imports has changed', '它导入的文件有改动'),
};

const MAX_REASON = 300;

export const compileStale = defineRule({
  id: 'profile/compile-stale',
  severity: 'info',
  summary: t('NeuroBook has not compiled this version of the profile.', 'NeuroBook 尚未编译此版本的 Profile。'),
  explanation: t(
    "NeuroBook runs only compiled artifacts, so a saved file is not yet a running one. This is read from the host's `.compiled/manifest.json`. A profile that was never compiled is not reported.",
    'NeuroBook 只运行编译产物，保存文件并不等于生效。状态读取自宿主的 `.compiled/manifest.json`。从未编译过的 Profile 不报告。',
  ),
  messages: {
    stale: t(
      'NeuroBook does not run this version: {reason} since it was compiled. Compile it again.',
      'NeuroBook 不会运行此版本：编译之后{reason}。请重新编译。',
    ),
    failed: t(
      'NeuroBook failed to compile this profile{reason}. Compile it again once that is mended.',
      'NeuroBook 编译此 Profile 失败{reason}。请修正后重新编译。',
    ),
  },
  example: example(() => ({
    ...sampleFiles(),
    [`${USER_ROOT}/.compiled/manifest.json`]:
      '{"profiles": {"critic": {"status": "loaded", "fileName": "critic.profile.tsx", "sourceSha256": "0f…"}}}\n',
  })),
  on: soundProfile,
  check({ files, profile }, report) {
    const { path, call } = profile;
    const { status, reason } = hostStatusOf(files, path);
    const commands = [
      { title: t('Compile', '编译'), command: 'agentContracts.profile.compile', arguments: [{ path }] },
    ];
    if (status === 'compile_stale')
      report({ ...profile.at(call), message: 'stale', values: { reason: STALE_REASONS[reason] }, commands });
    if (status !== 'compile_failed') return;
    const quoted = reason && shortened(hostMessageLine(reason), MAX_REASON);
    report({
      ...profile.at(call),
      message: 'failed',
      values: { reason: quoted ? t(` (${quoted})`, `（${quoted}）`) : '' },
      commands,
    });
  },
});

export const unknownSkill = defineRule({
  id: 'profile/unknown-skill',
  severity: 'warning',
  summary: t('An included skill does not exist.', '引用的 Skill 不存在。'),
  explanation: t(
    "A skill is a folder with `SKILL.md` in `agent/skills/`, beside the system root or the user's. A key that matches none is dropped from the catalog. Silent when the system's skills are not there to compare with.",
    'Skill 是系统或用户根目录旁 `agent/skills/` 下含有 `SKILL.md` 的目录。匹配不到的 key 不会出现在目录中。系统 Skill 目录不存在时不报告。',
  ),
  messages: {
    found: t(
      'There is no skill "{key}", so the agent will not see it. Add agent/skills/{key}/SKILL.md, or correct the key.{hint}',
      '不存在 Skill“{key}”，Agent 不会看到它。请添加 agent/skills/{key}/SKILL.md，或更正 key。{hint}',
    ),
  },
  fix: NEAREST_NAME_FIX,
  example: example(
    { members: { skills: '{include: ["outlines"]}' } },
    { members: { skills: '{include: ["outline"]}' } },
    () => ({ [`${SYSTEM_SKILLS}/outline/SKILL.md`]: '# Outline\n' }),
  ),
  on: soundProfile,
  check({ files, profile, place }, report) {
    const entries = itemsOf(valueAt(profile.member('skills')?.value, 'include'));
    if (entries.length === 0 || files.kind(skillsFolderBeside(place.systemRoot)) !== 'directory') return;
    const keys = new Set(skillsOf(files, place).map(({ key }) => key));
    const included = new Set(entries.map(({ value }) => stringOf(value)));
    const reported = new Set<string>();
    for (const { value } of entries) {
      const key = nonBlankStringOf(value);
      if (key === undefined || keys.has(key) || reported.has(key)) continue;
      reported.add(key);
      const meant = nearest(key, keys);
      const fix = included.has(meant)
        ? undefined
        : changeTo(key, meant, (name) => setString(profile, value.node, name));
      report({ ...profile.at(value.node), message: 'found', values: { key, hint: didYouMean(meant) }, fixes: [fix] });
    }
  },
});

function mayBeOptional({ props }: Element): boolean {
  const required = given(props, 'required')?.value;
  return required ? !isLiteral(required, true) : props.open;
}

export const importMissing = defineRule({
  id: 'profile/import-missing',
  severity: 'warning',
  summary: t('The file or heading of an `<Import>` does not exist.', '`<Import>` 引用的文件或标题不存在。'),
  explanation: t(
    "A missing file silently leaves its text out of the prompt, and a missing heading fails the run. Only paths under `reference/`, `docs/` and the system's skills are checked, and only when that folder is installed. Silent with `required={false}`.",
    '文件缺失时，其内容会悄悄从提示词中消失；标题缺失则会导致运行失败。只检查 `reference/`、`docs/` 和系统 Skill 目录下的路径，且仅当该目录存在时。带 `required={false}` 时不报告。',
  ),
  messages: {
    file: t(
      '{path} does not exist. Correct the path, or add required={false} if it may be absent.{hint}',
      '{path} 不存在。请更正路径；若允许缺失，请加上 required={false}。{hint}',
    ),
    heading: t(
      '{path} has no heading "{heading}", so the run fails. Write the text of one of its headings.{hint}',
      '{path} 中没有标题“{heading}”，运行会失败。请填写其中某个标题的文字。{hint}',
    ),
  },
  fix: NEAREST_NAME_FIX,
  example: example(
    { prompt: '<System><Import path="reference/style.md" heading="Voise" /></System>' },
    { prompt: '<System><Import path="reference/style.md" heading="Voice" /></System>' },
    () => ({ 'reference/style.md': '# Style\n\n## Voice\n\nPlain.\n' }),
  ),
  on: soundProfile,
  check({ files, profile, place }, report) {
    for (const element of nodesNamed(profile, 'Import')) {
      const pathProp = given(element.props, 'path');
      const headingProp = given(element.props, 'heading');
      const target = importTarget(files, place, stringOf(pathProp?.value) ?? '');
      if (!pathProp || !target?.comesWithProgram || mayBeOptional(element)) continue;
      if (files.kind(target.base) !== 'directory') continue;
      const path = target.normalized;
      if (files.kind(target.path) !== 'file') {
        const siblings = files.list(dirname(target.path)).filter(({ kind }) => kind === 'file');
        const meant = nearest(
          basename(path),
          siblings.map(({ name }) => name),
        );
        const fix = changeTo(basename(path), meant, (name) =>
          setString(
            profile,
            pathProp.value.node,
            path.replace(/[^/]*$/, () => name),
          ),
        );
        report({
          ...profile.at(pathProp.value.node),
          message: 'file',
          values: { path, hint: didYouMean(meant) },
          fixes: [fix],
        });
        continue;
      }
      const heading = nonBlankStringOf(headingProp?.value);
      const file = heading === undefined ? undefined : files.read(target.path);
      if (!headingProp || heading === undefined || !file || sectionOf(file, heading)) continue;
      const meant = nearest(
        heading,
        headingsIn(file).map(({ title }) => title),
      );
      report({
        ...profile.at(headingProp.value.node),
        message: 'heading',
        values: { path, heading, hint: didYouMean(meant) },
        fixes: [changeTo(heading, meant, (title) => setString(profile, headingProp.value.node, title))],
      });
    }
  },
});
