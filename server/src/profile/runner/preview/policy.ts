/** The runtime policy of a preview, with the layer that each value comes from. */
import type { Files } from '../../../core/files/files';
import { t } from '../../../core/language';
import { isRecord } from '../../../core/values';
import { mergePolicy, POLICY_GROUPS, policyFaults } from '../../upstream/policy';
import type { ProfileConfig } from '../../workspace/config';
import { hostGeneration, policyVouching, readsTopLevel } from '../../workspace/host';
import type { ProfilePreview } from '../api';
import type { LoadedProfile, Note } from '../childMessages';

export interface Configs {
  readonly global: ProfileConfig;
  readonly project?: ProfileConfig;
}

/** `runtimeDefaults`, laid over the older top-level declarations. Their fields that are invalid today are left out. */
function withOlderPolicy({ runtimeDefaults, olderPolicy }: LoadedProfile, isRead: (group: string) => boolean): object {
  const fieldsOf = (policy: unknown, group: string): [string, unknown][] =>
    isRecord(policy) && isRecord(policy[group]) ? Object.entries(policy[group]) : [];
  return Object.fromEntries(
    POLICY_GROUPS.map((group) => {
      const older = fieldsOf(olderPolicy, group).filter(
        ([name, value]) => isRead(group) && policyFaults({ [group]: { [name]: value } }).length === 0,
      );
      return [group, Object.fromEntries([...older, ...fieldsOf(runtimeDefaults, group)])];
    }),
  );
}

/** Merges the layers. A top-level `summarizer` or `compaction` counts if the host still reads it, or is unknown. */
export function policyOf(
  profile: LoadedProfile,
  { global, project }: Configs,
  files: Files,
  app: string,
): Pick<ProfilePreview, 'runtime' | 'runtimeLayers'> & { notes: Note[] } {
  const isRead = (group: string): boolean => !hostGeneration(files, app) || readsTopLevel(files, app, group);
  const layers = {
    profile: withOlderPolicy(profile, isRead),
    global: global.runtimeDefaults,
    'global-profile': global.runtime,
    project: project?.runtimeDefaults,
    'project-profile': project?.runtime,
  };
  const { fields, dropped } = mergePolicy(layers, policyVouching(files, app));
  const valuesOf = (group: string): Record<string, unknown> =>
    Object.fromEntries(fields.filter((field) => field.group === group).map(({ name, value }) => [name, value]));
  return {
    runtime: Object.fromEntries(POLICY_GROUPS.map((group) => [group, valuesOf(group)])),
    runtimeLayers: Object.fromEntries(fields.map(({ group, name, layer }) => [`${group}.${name}`, layer])),
    notes: dropped.map(({ layer, group, fault: { path, expected } }) => ({
      code: 'config-ignored',
      text: t(
        `NeuroBook ignores all of ${group} in the layer ${layer}, because of ${path.join('.')}: expected ${expected.en}.`,
        `NeuroBook 会忽略 ${layer} 层的整个 ${group}，因为 ${path.join('.')} 无效：应为${expected.zh}。`,
      ),
    })),
  };
}
