import { Type } from '@sinclair/typebox';
import { localize, t, type Language } from '../../core/language';
import { defineOperation, type OperationContext } from '../../core/operation';
import { relative } from '../../core/paths';
import type { ProfileStatus } from '../api';
import { localStateOf } from '../runner/compile/localArtifacts';
import { overriddenBy, overrideOf } from '../workspace/catalog';
import { hostStatusOf } from '../workspace/status';
import { STATUS_LABELS, statusReason } from '../workspace/statusWords';
import { summaryOf } from '../workspace/summary';
import { resolveTargets, TARGETS_INPUT, TARGETS_PARAMETERS } from '../workspace/targets';

const LOCAL_NOTES = {
  none: undefined,
  fresh: t(
    'Our own build of it is fresh. NeuroBook does not use that.',
    '本工具的构建结果是最新的，但 NeuroBook 不使用它。',
  ),
  stale: t('Our own build of it is stale.', '本工具的构建结果已过期。'),
};

function statusOf(path: string, { cwd, files }: OperationContext): ProfileStatus {
  const summary = summaryOf(files, path);
  const original = overriddenBy(files, summary);
  const { status, reason } = hostStatusOf(files, path);
  return {
    key: summary.key,
    name: summary.name,
    file: relative(cwd, path),
    source: summary.source,
    active: overrideOf(files, summary) === undefined,
    overrides: original ? relative(cwd, original.path) : null,
    status,
    reason,
    local: localStateOf(files, cwd, path),
  } as ProfileStatus;
}

/** A status label, padded to the longest. Chinese is padded with the full-width space, to line up. */
function paddedLabel(status: ProfileStatus['status'], language: Language): string {
  const width = Math.max(...Object.values(STATUS_LABELS).map((label) => localize(label, language).length));
  return localize(STATUS_LABELS[status], language).padEnd(width, localize(t(' ', '\u3000'), language));
}

function linesOf(profile: ProfileStatus, keyWidth: number, language: Language): string[] {
  const { key, file, status, active, overrides, local } = profile;
  const notes = [
    statusReason(profile),
    overrides && t(`Overrides ${overrides}`, `覆盖了 ${overrides}`),
    !active && t("Not in effect: a user's file replaces it.", '未生效：已被用户文件覆盖。'),
    status !== 'loaded' && LOCAL_NOTES[local],
  ];
  return [
    `${key.padEnd(keyWidth)}  ${paddedLabel(status, language)}  ${file}`,
    ...notes.flatMap((note) => (note ? `${' '.repeat(keyWidth)}  ${localize(note, language)}` : [])),
  ];
}

export const profileStatus = defineOperation({
  name: 'profile status',
  tool: 'profile_status',
  summary: t(
    'List NeuroBook profiles: which are in effect, and whether NeuroBook has compiled them. Runs nothing.',
    '列出 NeuroBook Profile：哪些生效，以及 NeuroBook 是否已编译它们。不运行任何代码。',
  ),
  effect: 'reads',
  input: Type.Object({ ...TARGETS_INPUT, check: Type.Optional(Type.Boolean()) }),
  parameters: {
    ...TARGETS_PARAMETERS,
    check: {
      description: t(
        'exit 1 if a profile that is in effect is not compiled as it stands',
        '若有生效的 Profile 未按当前内容编译，则以状态 1 退出',
      ),
      only: 'cli',
    },
  },
  async run(input, context) {
    return { profiles: (await resolveTargets(input, context)).map((path) => statusOf(path, context)) };
  },
  format({ profiles }, language) {
    const keyWidth = profiles.reduce((width, { key }) => Math.max(width, key.length), 0);
    const none = t(
      'No profile was found. "profile new KEY" makes one.',
      '没有找到 Profile。可用 profile new KEY 新建。',
    );
    return profiles.flatMap((profile) => linesOf(profile, keyWidth, language)).join('\n') || localize(none, language);
  },
  failed: ({ profiles }, { check = false }) =>
    check && profiles.some(({ active, status }) => active && status !== 'loaded'),
});
