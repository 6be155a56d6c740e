/** `profile restore`. The host's workbench deletes the user's file; we keep it under a name that the host ignores. */
import { Type } from '@sinclair/typebox';
import { Refusal } from '../../core/errors';
import { compose, localize, t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { relative } from '../../core/paths';
import type { ProfileRestored } from '../api';
import { backUp } from '../overrides/backup';
import { isRestorable } from '../overrides/restorable';
import { overriddenBy } from '../workspace/catalog';
import { summaryOf } from '../workspace/summary';
import { findTarget } from '../workspace/targets';

function notAnOverride(target: string, hasUserFile: boolean): Refusal {
  return new Refusal(
    'not-an-override',
    hasUserFile
      ? t(
          `"${target}" replaces no system profile, so there is no version to go back to. Nothing was changed.`,
          `“${target}”没有覆盖任何系统 Profile，没有可恢复的版本。未做任何改动。`,
        )
      : t(
          `No user profile has the key "${target}", so there is nothing to restore. "profile status" shows the overrides.`,
          `没有 key 为“${target}”的用户 Profile，无需恢复。可用 profile status 查看哪些文件是覆盖。`,
        ),
  );
}

export const restoreProfile = defineOperation({
  name: 'profile restore',
  tool: 'profile_restore',
  summary: t(
    "Put the system version of a profile back in effect, by renaming the user's file to FILE.bak.",
    '把用户文件重命名为 FILE.bak，使系统版本的 Profile 重新生效。',
  ),
  effect: 'removes',
  input: Type.Object({ key: Type.String(), dryRun: Type.Optional(Type.Boolean()) }),
  parameters: {
    key: { description: t("the override's key, or its path", '覆盖文件的 key 或路径'), positional: true, isPath: true },
    dryRun: { description: t('only report what would happen', '只报告将要发生的改动') },
  },
  async run({ key: target, dryRun = false }, context): Promise<ProfileRestored> {
    const { cwd, files, writer } = context;
    const { path } = await findTarget(target, ['user'], context);
    const summary = path === undefined ? undefined : summaryOf(files, path);
    if (!summary || !isRestorable(files, summary)) throw notAnOverride(target, summary !== undefined);
    const system = overriddenBy(files, summary);
    const backup = await backUp(files, summary.path, dryRun ? undefined : (name) => writer.rename(summary.path, name));
    return {
      key: summary.key,
      file: relative(cwd, summary.path),
      backup: relative(cwd, backup),
      system: system ? relative(cwd, system.path) : null,
      dryRun,
    };
  },
  format({ key, file, backup, system, dryRun }, language) {
    const version = system ?? t(`NeuroBook's own "${key}"`, `NeuroBook 内置的“${key}”`);
    const text = compose((say) =>
      say(
        dryRun
          ? t(
              `Would rename ${file} to ${backup}\nThen in effect: ${say(version)}`,
              `将把 ${file} 重命名为 ${backup}\n之后生效：${say(version)}`,
            )
          : t(
              `Renamed ${file} to ${backup}\nNow in effect: ${say(version)}`,
              `已把 ${file} 重命名为 ${backup}\n现在生效：${say(version)}`,
            ),
      ),
    );
    return localize(text, language);
  },
});
