import { t } from '../../core/language';
import { relative } from '../../core/paths';
import { defineRule } from '../../core/rules/rule';
import { isBehind } from '../overrides/base';
import { systemProfile } from '../workspace/catalog';
import { profileRoot } from './checkers';
import { example, sampleFiles, SYSTEM_ROOT } from './examples';

const EDITED = { prompt: '<System>Review the chapter harshly.</System>' };
const SYNC_STATE =
  '{"profiles": [{"fileName": "critic.profile.tsx", "upstreamHash": "0f…", "lastSyncedUserHash": "0f…"}]}\n';

export const overrideBehind = defineRule({
  id: 'profile/override-behind',
  severity: 'warning',
  summary: t(
    'The builtin has changed since its edited override was made.',
    '覆盖文件被修改过，而内置 Profile 此后已更新。',
  ),
  explanation: t(
    "NeuroBook never updates an override that you have edited, so it misses the builtin's fixes. `profile update` merges them in. The builtin is compared with the copy that `profile new` and `profile update` keep under `.agent-contracts/`, or else with the digest in NeuroBook's `.system-assets-sync-state.json`. With neither, `profile/shadows-system` is reported instead.",
    'NeuroBook 不会更新你改过的覆盖文件，因此它得不到内置版本的修正。`profile update` 可以把这些改动合并进来。判断依据是 `profile new` 和 `profile update` 保存在 `.agent-contracts/` 下的副本；没有副本时，使用 NeuroBook 的 `.system-assets-sync-state.json` 中的摘要。两者都没有时，改为报告 `profile/shadows-system`。',
  ),
  messages: {
    found: t(
      'The builtin "{key}" has changed since this override was made ({system}). Update this file from the system to keep both its changes and yours.',
      '创建此覆盖文件之后，内置的“{key}”已更新（{system}）。从系统版本更新此文件，即可同时保留两边的改动。',
    ),
  },
  example: example(
    () => ({ ...sampleFiles(EDITED), 'workspace/.nbook/.system-assets-sync-state.json': SYNC_STATE }),
    EDITED,
    () => sampleFiles({}, `${SYSTEM_ROOT}/builtin`),
  ),
  on: profileRoot,
  check({ files, place, byKey }, report) {
    if (place.source !== 'user') return;
    for (const { path, key, keySpan, condition } of [...byKey.values()].flat()) {
      const system = systemProfile(files, place, key);
      if (!system || !keySpan || condition !== 'sound' || !isBehind(files, { path, key }, system.path)) continue;
      const commands = [
        { title: t('Update from System', '从系统版本更新'), command: 'agentContracts.profile.update' },
        { title: t('Compare with System', '与系统版本比较'), command: 'agentContracts.profile.compareWithSystem' },
      ].map((command) => ({ ...command, arguments: [{ path }] }));
      report({
        path,
        span: keySpan,
        message: 'found',
        values: { key, system: relative(place.app, system.path) },
        commands,
      });
    }
  },
});
