/** The files that block a plan, each with its quick fix. */
import type { TreeNode } from '../../core/features';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { objectsAt, stringAt, stringsAt, type Fields } from '../model/fields';
import type { Target } from '../model/layout/target';
import { callFor, replanCall } from '../plans/planning/replan';
import { fileOfSource, partsOf } from '../plans/sources';
import { blockersOf, type Blocker } from '../rules/blockers';
import { fileNode, group, WARNING_COLOR, withData } from './nodes';

/** The node of a blocking file, with its fix. The fix makes `plan` again once nothing blocks it. */
export function blockerNode(files: Files, target: Target, { name, kind, remedy }: Blocker, plan?: Fields): TreeNode {
  const { cwd, input } = callFor(target);
  const fix = remedy && { cwd, input: { ...input, file: name }, replan: plan && replanCall(target, plan) };
  const description = kind === 'missing' ? t('missing', '缺失') : t('not in the catalog', '不在文件目录中');
  return {
    ...fileNode(files, target, name, description),
    icon: 'circle-slash',
    color: WARNING_COLOR,
    ...withData({ source: partsOf(files, target, name)[0]?.path, fix }),
  };
}

export const MENDED = t('mended: plan again', '已处理，请重新生成');

/** Whether a plan was blocked when it was made, and a new one would not be. */
export function isMended(files: Files, target: Target | undefined, plan: Fields | null | undefined): boolean {
  return plan?.exitCondition === 'blocked' && target !== undefined && blockersOf(files, target).length === 0;
}

/** What blocked a plan when it was made. */
export function recordedBlockerNodes(files: Files, target: Target | undefined, plan: Fields): TreeNode[] {
  const unclassified =
    stringsAt(plan, 'profile', 'unclassifiedFiles') ??
    (stringsAt(plan, 'catalogCoverage', 'unclassifiedIds') ?? []).flatMap((id) => fileOfSource(id) ?? []);
  const missing = (objectsAt(plan, 'existenceSources') ?? [])
    .filter(({ required, exists }) => required !== false && exists === false)
    .flatMap((source) => stringAt(source, 'selector') ?? []);
  if (unclassified.length + missing.length === 0) return [];
  const current = new Map((target ? blockersOf(files, target) : []).map((blocker) => [blocker.name, blocker]));
  const nodeOf = (name: string): TreeNode => {
    const blocker = current.get(name);
    if (!target) return fileNode(files, target, name);
    if (blocker) return blockerNode(files, target, blocker, plan);
    return { ...fileNode(files, target, name, t('mended', '已处理')), icon: 'check' };
  };
  return [
    ...group(t('Unclassified', '未分类'), 'question', unclassified.map(nodeOf), { expanded: true }),
    ...group(t('Missing', '缺失'), 'warning', missing.map(nodeOf), { expanded: true }),
  ];
}
