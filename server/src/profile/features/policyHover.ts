/** The hover that shows a policy field's value in each of the six layers. */
import type { Files } from '../../core/files/files';
import { compose, t, type Text } from '../../core/language';
import { code } from '../../core/markdown/escape';
import { shortened } from '../../core/text/shorten';
import { isOneOf, rowOf } from '../../core/values';
import { plainPolicy } from '../model/policy';
import type { Profile } from '../model/profile';
import {
  mergePolicy,
  POLICY,
  POLICY_GROUPS,
  POLICY_LAYERS,
  UNKNOWN_VALUE,
  type MergedPolicy,
  type PolicyGroup,
  type PolicyLayer,
} from '../upstream/policy';
import { configPath, profileConfigIn } from '../workspace/config';
import { policyVouching } from '../workspace/host';
import { DATA_FOLDER, type Installation } from '../workspace/roots';
import { paragraphs, prose } from './descriptions';

const MAX_PROJECTS = 4;
const MAX_VALUE_LENGTH = 48;

export interface PolicyOwner {
  readonly files: Files;
  readonly installation: Installation;
  readonly key: string;
  readonly profile: Profile | undefined;
}

function mergedFor({ files, installation, key, profile }: PolicyOwner, project: string | undefined): MergedPolicy {
  const global = profileConfigIn(files, configPath(installation), key);
  const local = project === undefined ? undefined : profileConfigIn(files, configPath(installation, project), key);
  const layers = {
    profile: plainPolicy(profile?.member('runtimeDefaults')?.value),
    global: global.runtimeDefaults,
    'global-profile': global.runtime,
    project: local?.runtimeDefaults,
    'project-profile': local?.runtime,
  };
  return mergePolicy(layers, policyVouching(files, installation.app));
}

function inCell(text: string): string {
  return code(text).replaceAll('|', '\\|');
}

function valueText(value: unknown): Text | string {
  if (value === null) return t("the host's text", '宿主文本');
  if (value === UNKNOWN_VALUE) return t('computed', '运行时计算');
  const json = JSON.stringify(value, (_, inner: unknown) => (inner === UNKNOWN_VALUE ? '?' : inner));
  return inCell(shortened(json, MAX_VALUE_LENGTH));
}

function cellOf(
  { fields, dropped }: MergedPolicy,
  group: PolicyGroup,
  name: string,
  layer: PolicyLayer,
): Text | string {
  if (dropped.some((each) => each.layer === layer && each.group === group))
    return t('invalid, so ignored', '无效，已忽略');
  const field = fields.find((each) => each.group === group && each.name === name);
  const candidate = field?.candidates.find((each) => each.layer === layer);
  if (!candidate) return '–';
  const value = valueText(candidate.value);
  return field?.layer === layer ? compose((say) => `${say(value)} **← ${say(t('wins', '生效'))}**`) : value;
}

/** Describes a policy field in a table. A profile belongs to no project, so each project that sets it gets a column. */
export function describePolicyField(owner: PolicyOwner, group: string, name: string): Text | undefined {
  if (!isOneOf(POLICY_GROUPS, group)) return undefined;
  const field = rowOf(POLICY[group], name);
  if (!field) return undefined;
  const cellsOf = (project?: string): (Text | string)[] => {
    const merged = mergedFor(owner, project);
    return POLICY_LAYERS.map((layer) => cellOf(merged, group, name, layer));
  };
  const projects = owner.files
    .list(owner.installation.workspace)
    .filter((entry) => entry.kind === 'directory' && entry.name !== DATA_FOLDER)
    .map((entry) => ({ title: inCell(entry.name), cells: cellsOf(entry.name) }))
    .filter(({ cells }) => cells.slice(POLICY_LAYERS.indexOf('project')).some((cell) => cell !== '–'));
  const title = projects.length > 0 ? t('Other projects', '其他项目') : t('Value', '值');
  const columns = [...projects.slice(0, MAX_PROJECTS), { title, cells: cellsOf() }];
  const rows = [
    [t('Layer', '层级'), ...columns.map((column) => column.title)],
    ['---', ...columns.map(() => '---')],
    ...POLICY_LAYERS.map((layer, index) => [layer, ...columns.map(({ cells }) => cells[index] ?? '')]),
  ];
  const table = compose((say) => rows.map((row) => `| ${row.map(say).join(' | ')} |`).join('\n'));
  const more = projects.length - MAX_PROJECTS;
  const note = more > 0 && t(`${more} more projects set it too.`, `另有 ${more} 个项目也设置了它。`);
  return paragraphs(code(`${group}.${name}`), prose(field.description), table, note);
}
