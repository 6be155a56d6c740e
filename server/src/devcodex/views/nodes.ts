/** The parts that both views are made of. */
import type { Label, TreeNode } from '../../core/features';
import type { Files } from '../../core/files/files';
import { compose, t, type Text } from '../../core/language';
import { plain } from '../../core/markdown/escape';
import { basename } from '../../core/paths';
import type { Target } from '../model/layout/target';
import type { DevcodexNodeData } from '../plans/api';
import { partsOf } from '../plans/sources';
import { WORKSPACE_SCOPE } from '../upstream/names';
import type { Activity } from './activity';

/** DevCodex alone keeps 128 plans for each project. */
const MAX_EARLIER = 20;

export function joined(...parts: (Label | undefined | false)[]): Text {
  return compose((say) => parts.flatMap((part) => (part ? [say(part)] : [])).join(' · '));
}

/** A description is cut off in a narrow side bar, so the tooltip repeats it. */
export function leaf(id: string, label: Label, description?: Label): TreeNode {
  const tooltip = compose((say) => plain(say(joined(label, description))));
  return { id, label, description, tooltip };
}

/** None for a value that was not recorded. */
export function fact(label: Text, value: Label | undefined): TreeNode[] {
  return value ? [leaf(label.en, label, value)] : [];
}

/** None without children. */
export function group(label: Text, icon: string, children: readonly TreeNode[], more?: Partial<TreeNode>): TreeNode[] {
  if (children.length === 0) return [];
  return [{ id: label.en, label, icon, children, ...more }];
}

/** Each part of the data is a tag too, so that a menu offers exactly the commands that can run. */
export function withData(data: DevcodexNodeData): Pick<TreeNode, 'data' | 'tags'> {
  return { data, tags: Object.entries(data).flatMap(([key, value]) => (value === undefined ? [] : [key])) };
}

/** It opens the layer that the file resolves to now. Recorded paths may be another machine's, and are never opened. */
export function fileNode(files: Files, target: Target | undefined, name: string, description?: Label): TreeNode {
  const path = target && partsOf(files, target, name)[0]?.path;
  const opens = path === undefined ? {} : { location: { path }, ...withData({ source: path }) };
  return { ...leaf(name, name, description), icon: 'file', ...opens };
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

export function targetLabel(target: Target | undefined): Label {
  if (!target) return t('No project recorded', '未记录项目');
  return target.name === WORKSPACE_SCOPE ? t('Workspace scope', '工作区范围') : target.name;
}

/** The newest entry, unfolded, with the earlier ones folded away below it. None for a project with no entry. */
export function projectNode({ home, target }: Activity, entries: readonly (() => TreeNode)[]): TreeNode[] {
  const [newest, ...earlier] = entries;
  if (!newest) return [];
  const shown = earlier.slice(0, MAX_EARLIER).map((build) => build());
  const description =
    earlier.length > shown.length
      ? t(`the newest ${shown.length} of ${earlier.length}`, `共 ${earlier.length} 项，显示最新 ${shown.length} 项`)
      : String(shown.length);
  return [
    {
      id: target?.activeRoot ?? home,
      label: targetLabel(target),
      description: target?.layout === 'legacy-project-root' ? undefined : basename(home),
      icon: 'project',
      expanded: true,
      children: [{ ...newest(), expanded: true }, ...group(t('Earlier', '更早'), 'history', shown, { description })],
    },
  ];
}
