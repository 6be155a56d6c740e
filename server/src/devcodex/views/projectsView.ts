/** The Projects view: each profile as an agent would get it, before any plan exists. */
import type { Label, Tree, TreeNode, WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { child } from '../../core/paths';
import { resolvedFiles, type ProfileFile } from '../model/documents/resolved';
import { tierOf } from '../model/documents/tier';
import { isProfileFileName } from '../model/layout/places';
import { projectRootOf, targetLabel, type Target } from '../model/layout/target';
import { callFor } from '../plans/planning/replan';
import { blockersOf } from '../rules/blockers';
import { staleClaimsIn } from '../truth/staleClaims';
import { isConfigName } from '../upstream/names';
import { targetsOf } from './activity';
import { blockerNode } from './blockerNodes';
import { fileNode, joined, leaf, WARNING_COLOR, withData } from './nodes';
import { TIER_WORDS } from './plainWords';
import { withStaleClaims } from './staleClaims';

/** Which layer a file comes from. Undefined where there is only one. */
function originOf(target: Target, { name, layer }: ProfileFile, hidesBase: boolean): Label | undefined {
  if (!target.base) return undefined;
  if (layer === target.base) return t('from the base', '来自 base');
  if (!hidesBase) return t("the project's own", '项目自有');
  return isConfigName(name)
    ? t('merged over the base', '合并于 base 之上')
    : t("replaces the base's", '替换 base 的文件');
}

function profileFileNode(files: Files, target: Target, file: ProfileFile): TreeNode {
  const { name, path, layer } = file;
  const below = target.base && layer !== target.base ? child(target.base.folder, name) : undefined;
  const hidesBase = below !== undefined && files.kind(below) === 'file';
  const { cwd, input } = callFor(target);
  const canCopy = layer === target.base && !isConfigName(name);
  return withStaleClaims(files, {
    ...fileNode(files, target, name, originOf(target, file, hidesBase)),
    ...withData({
      source: path,
      layers: hidesBase ? [below, path] : undefined,
      inherited: canCopy ? { cwd, input: { ...input, file: name } } : undefined,
    }),
  });
}

function profileNode(files: Files, target: Target, isAlone: boolean): TreeNode {
  const { home, name, activeRoot, layout } = target;
  const resolved = [...resolvedFiles(files, target, isProfileFileName).values()];
  const { tier } = tierOf(files, target, resolvedFiles(files, target));
  const blockers = blockersOf(files, target);
  const blocking = new Set(blockers.map((blocker) => blocker.name));
  const stale = resolved.reduce((sum, { path }) => sum + staleClaimsIn(files, path).length, 0);
  const root = projectRootOf(files, target);
  const faults = [
    root !== undefined && files.kind(root) === undefined && t('its folder is gone', '项目目录不存在'),
    blockers.length > 0 && t('plans blocked', '计划受阻'),
    stale > 0 && t(`${stale} stale`, `${stale} 处过时`),
  ];
  const isSound = !faults.some(Boolean);
  return {
    ...leaf(activeRoot, targetLabel(target), joined(...faults, TIER_WORDS[tier]), [tier, layout]),
    icon: isSound ? 'project' : 'warning',
    color: isSound ? undefined : WARNING_COLOR,
    expanded: isAlone,
    children: [
      ...blockers.map((blocker) => blockerNode(files, target, blocker)),
      ...resolved.filter((file) => !blocking.has(file.name)).map((file) => profileFileNode(files, target, file)),
    ],
    ...withData({ project: { home, name }, newPlan: callFor(target) }),
  };
}

export function projectsTree(view: WorkspaceView): Tree {
  // Leaves out a base that does not exist: a workspace whose projects all have their own files needs none.
  const targets = targetsOf(view).filter(
    ({ own }) => own.source === 'project' || view.files.kind(own.folder) !== undefined,
  );
  return { nodes: targets.map((target) => profileNode(view.files, target, targets.length === 1)) };
}
