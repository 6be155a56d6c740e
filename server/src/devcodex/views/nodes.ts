/** The parts that the views are made of. */
import type { Label, TreeNode } from '../../core/features';
import type { Files } from '../../core/files/files';
import { compose, t, type Text } from '../../core/language';
import { code, plain } from '../../core/markdown/escape';
import { basename } from '../../core/paths';
import { targetLabel, type Target } from '../model/layout/target';
import type { DevcodexNodeData } from '../plans/api';
import { partsOf } from '../plans/sources';
import type { Activity } from './activity';

/** How many earlier entries are shown. DevCodex alone keeps 128 plans for each project. */
const MAX_EARLIER = 20;
export const WARNING_COLOR = 'list.warningForeground';

export function joined(...parts: (Label | undefined | false)[]): Text {
  return compose((say) => parts.flatMap((part) => (part ? [say(part)] : [])).join(' · '));
}

/** DevCodex's own words for what a row says in plain ones. */
export type Terms = readonly (string | undefined)[];

/** A node without children. Its tooltip repeats the description, which a narrow side bar cuts off. */
export function leaf(id: string, label: Label, description?: Label, terms: Terms = []): TreeNode {
  const upstream = terms.flatMap((term) => (term ? code(term) : [])).join(' · ');
  const tooltip = compose((say) => [plain(say(joined(label, description))), upstream].filter(Boolean).join('\n\n'));
  return { id, label, description, tooltip };
}

/** A node for a labelled value, or none if the value was not recorded. */
export function fact(label: Text, value: Label | undefined, term?: string): TreeNode[] {
  return value ? [leaf(label.en, label, value, [term])] : [];
}

/** A node that groups its children, or none if there are no children. */
export function group(
  label: Text,
  icon: string,
  children: readonly TreeNode[],
  { terms, ...more }: Partial<TreeNode> & { readonly terms?: Terms } = {},
): TreeNode[] {
  if (children.length === 0) return [];
  return [{ ...leaf(label.en, label, more.description, terms), icon, children, ...more }];
}

/** A node's data, with a tag for each part of it, so that a menu offers exactly the commands that can run. */
export function withData(data: DevcodexNodeData): Pick<TreeNode, 'data' | 'tags'> {
  return { data, tags: Object.entries(data).flatMap(([key, value]) => (value === undefined ? [] : [key])) };
}

/** A node that opens the file that a name resolves to now, never a recorded path: that may be another machine's. */
export function fileNode(
  files: Files,
  target: Target | undefined,
  name: string,
  description?: Label,
  terms?: Terms,
): TreeNode {
  const path = target && partsOf(files, target, name)[0]?.path;
  const opens = path === undefined ? {} : { location: { path }, ...withData({ source: path }) };
  return { ...leaf(name, name, description, terms), icon: 'file', ...opens };
}

export function bytesText(bytes: number): string {
  return `${bytes.toLocaleString('en-US')} B`;
}

export function ageOf(time: number | undefined): Text | undefined {
  if (time === undefined) return undefined;
  const minutes = Math.floor((Date.now() - time) / 60_000);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(minutes / 1440);
  if (days > 0) return t(`${days} d ago`, `${days} 天前`);
  if (hours > 0) return t(`${hours} h ago`, `${hours} 小时前`);
  return minutes > 0 ? t(`${minutes} min ago`, `${minutes} 分钟前`) : t('just now', '刚刚');
}

/** The newest entry, unfolded, with the earlier ones folded away below it. */
export function newestAndEarlier([newest, ...earlier]: readonly (() => TreeNode)[]): TreeNode[] {
  if (!newest) return [];
  const shown = earlier.slice(0, MAX_EARLIER).map((build) => build());
  const description =
    earlier.length > shown.length
      ? t(`the newest ${shown.length} of ${earlier.length}`, `共 ${earlier.length} 项，显示最新 ${shown.length} 项`)
      : String(shown.length);
  return [{ ...newest(), expanded: true }, ...group(t('Earlier', '更早'), 'history', shown, { description })];
}

/** A project's node, or none if it has nothing to show. */
export function projectNode({ home, target, receipts, isGone }: Activity, children: readonly TreeNode[]): TreeNode[] {
  if (children.length === 0) return [];
  const label = target ? targetLabel(target) : t('No project recorded', '未记录项目');
  const workspace = target?.layout === 'legacy-project-root' ? undefined : basename(home);
  const description = isGone ? t('renamed or removed', '已改名或删除') : workspace;
  const project = receipts.flatMap((each) => (each.origin === 'own' ? each.record.plan.identity.project : []))[0];
  return [
    {
      ...leaf(target?.activeRoot ?? home, label, description),
      icon: isGone ? 'circle-slash' : 'project',
      expanded: !isGone,
      children,
      ...withData({ clear: project === undefined ? undefined : { cwd: home, input: { project } } }),
    },
  ];
}
