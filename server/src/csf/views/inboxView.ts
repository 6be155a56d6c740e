/** The Inbox view: root (if there are several), box, state, entry; then Owner's items, and the tasks. */
import type { Tree, TreeNode, WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { compose, t, type Text } from '../../core/language';
import { codeBlock } from '../../core/markdown/escape';
import { basename, dirname, relative } from '../../core/paths';
import { isRecord } from '../../core/values';
import type { CsfRole, CsfState, CsfTarget } from '../api';
import { clipped, routeOf, threadOf, titleOf } from '../features/describe';
import { actionsOn } from '../features/offers';
import { countsOf } from '../inbox/summaries';
import { openOwnerItemsAt } from '../model/ownerItems';
import { boxesOf, contextOf, isAwaitingInbox, rootsAmong, workspacePath, type Root } from '../model/root';
import { limitOf } from '../model/settings';
import type { ContextFile } from '../model/syntax/contextFile';
import { STATES, type Entry } from '../model/syntax/entry';
import { BOXES, nameOf, ROLES } from '../upstream/roles';
import { ADD_INBOX, addInboxCommand, STATE_MEANINGS, STATE_NAMES } from '../wording';
import { taskNodes } from './tasksView';

const STATE_ICONS: Readonly<Record<CsfState, Pick<TreeNode, 'icon' | 'color'>>> = {
  open: { icon: 'mail', color: 'charts.blue' },
  answered: { icon: 'comment-discussion', color: 'charts.yellow' },
  closing: { icon: 'check', color: 'charts.purple' },
  held: { icon: 'debug-pause', color: 'disabledForeground' },
  closed: { icon: 'check-all', color: 'charts.green' },
};

function actingRole(settings: unknown): CsfRole {
  const chosen = isRecord(settings) && isRecord(settings.csf) ? settings.csf.role : undefined;
  return ROLES.find((role) => role === chosen) ?? 'owner';
}

/** A folder as the Explorer names it. */
export function folderLabelOf(files: Files, path: string): string {
  return relative(dirname(files.workingFolder(path)), path);
}

function targetOf({ file, box }: ContextFile): CsfTarget {
  return { root: dirname(file.path), box };
}

function entryNode(entry: Entry, context: ContextFile, role: CsfRole): TreeNode {
  const target = { ...targetOf(context), id: entry.id } satisfies CsfTarget;
  const name = entry.turn && nameOf(entry.turn);
  const turn = name && t(`${name}'s turn`, `轮到 ${name}`);
  return {
    id: entry.id,
    // The turn comes first, because a long subject hides whatever follows it.
    label: compose((say) => (turn ? `${say(turn)} · ` : '') + titleOf(entry)),
    description: routeOf(entry),
    tooltip: threadOf(entry),
    ...STATE_ICONS[entry.state],
    tags: actionsOn(entry, context, role),
    data: target,
    command: { title: t('Show Thread', '查看往来'), command: 'agentContracts.csf.showThread', arguments: [target] },
  };
}

function damageNodes({ damage, file }: ContextFile): TreeNode[] {
  if (!damage) return [];
  const line = damage.index + 1;
  const title = t(`Mend line ${line} to write here`, `修复第 ${line} 行后才能写入`);
  return [
    {
      id: 'damage',
      label: title,
      tooltip: t(
        'A sentinel is broken, a number is repeated, or a merge conflict is unresolved. Click to see the fix.',
        '哨兵已损坏、编号重复，或有未解决的合并冲突。点击查看修复方法。',
      ),
      icon: 'error',
      color: 'list.errorForeground',
      command: { title, command: 'agentContracts.csf.showFix', arguments: [file.path, line] },
    },
  ];
}

function loadOf(active: number, limit: number): Pick<TreeNode, 'description' | 'tooltip' | 'icon' | 'color'> {
  const load = `${active}/${limit}`;
  if (active < limit)
    return {
      description: load,
      tooltip: t(`${active} of at most ${limit} entries are active.`, `活跃条目 ${active} 个，上限 ${limit} 个。`),
      icon: 'inbox',
    };
  return {
    description: t(`${load} full`, `${load} 已满`),
    tooltip: t(
      'This inbox is full. Close or hold an entry to make room.',
      '此收件箱已满。闭环或挂起一个条目即可腾出位置。',
    ),
    icon: 'warning',
    color: 'list.warningForeground',
  };
}

function boxNode(files: Files, context: ContextFile, role: CsfRole): TreeNode {
  const { box, file, entries, inboxes, damage } = context;
  const { active, toSweep } = countsOf(context);
  const target = targetOf(context);
  const groups = STATES.flatMap((state): TreeNode[] => {
    const children = entries.filter((entry) => entry.state === state).map((entry) => entryNode(entry, context, role));
    const group = {
      id: state,
      label: STATE_NAMES[state],
      description: `${children.length}`,
      tooltip: STATE_MEANINGS[state],
    };
    return children.length > 0 ? [{ ...group, children, expanded: true }] : [];
  });
  const maySweep = toSweep > 0 && (role === 'owner' || role === box);
  return {
    id: box,
    label: nameOf(box),
    ...loadOf(active, limitOf(files, target.root)),
    tags: damage ? [] : [...(role === box ? [] : ['send']), ...(maySweep ? ['sweep'] : [])],
    data: target,
    location: { path: file.path, span: inboxes[0]?.first },
    children: [...damageNodes(context), ...groups],
    expanded: true,
  };
}

function addInboxNode(path: string, description: string): TreeNode {
  return { id: path, label: ADD_INBOX, description, icon: 'add', command: addInboxCommand(path) };
}

function ownerNodes(files: Files, root: Root, role: CsfRole): TreeNode[] {
  const path = workspacePath(files, root, 'owner');
  const children = openOwnerItemsAt(files, path).map(({ id, line, subject, route, further }) => ({
    id,
    label: clipped(subject),
    description: route?.replace(/^.*?-(?!>)/, ''),
    tooltip: codeBlock(
      [line, ...further.slice(0, 20)]
        .map(({ text }) => clipped(text))
        .join('\n')
        .trimEnd(),
    ),
    icon: 'circle-large-outline',
    tags: role === 'owner' ? ['tick'] : [],
    data: { root: root.folder, id } satisfies CsfTarget,
    location: { path, span: line },
  }));
  const node = { id: 'owner', label: 'Owner', description: `${children.length}`, icon: 'account', location: { path } };
  return children.length > 0 ? [{ ...node, children, expanded: true }] : [];
}

function rootNodes(files: Files, root: Root, role: CsfRole): TreeNode[] {
  const boxes = BOXES.flatMap((box): TreeNode[] => {
    const path = root.contexts[box];
    const context = contextOf(files, root, box);
    if (path === undefined) return [];
    if (context)
      return [context.inboxes.length > 0 ? boxNode(files, context, role) : addInboxNode(path, basename(path))];
    return [
      { id: box, label: nameOf(box), description: t('cannot be read', '无法读取'), icon: 'error', location: { path } },
    ];
  });
  return [...boxes, ...ownerNodes(files, root, role), ...taskNodes(files, root, role)];
}

function turnsIn(files: Files, root: Root): (string | undefined)[] {
  return [
    ...boxesOf(files, root).flatMap(({ entries }) => entries.map(({ turn }) => turn)),
    ...openOwnerItemsAt(files, workspacePath(files, root, 'owner')).map(() => 'owner'),
  ];
}

/** The view's badge, which counts turns. Owner also sees both AI roles' turns, and so knows which window to open. */
function badgeOf(turns: readonly (string | undefined)[], role: CsfRole): Tree['badge'] {
  const counts = (role === 'owner' ? ROLES : [role])
    .map((each) => ({ name: nameOf(each), count: turns.filter((turn) => turn === each).length }))
    .filter(({ count }) => count > 0);
  const tooltip: Text = t(
    counts.map(({ name, count }) => `${name}'s turn: ${count}`).join(', '),
    counts.map(({ name, count }) => `轮到 ${name}：${count}`).join('，'),
  );
  return counts.length > 0 ? { value: counts.reduce((sum, { count }) => sum + count, 0), tooltip } : undefined;
}

export function inboxView({ files, paths }: WorkspaceView, settings: unknown): Tree {
  const roots = rootsAmong(files, paths);
  const role = actingRole(settings);
  const nodes = roots.flatMap((root): TreeNode[] => {
    const children = rootNodes(files, root, role);
    const data = { root: root.folder } satisfies CsfTarget;
    if (roots.length === 1) return children;
    return [
      {
        id: root.folder,
        label: folderLabelOf(files, root.folder),
        icon: 'root-folder',
        tags: ['send'],
        data,
        children,
        expanded: true,
      },
    ];
  });
  const awaiting = paths
    .filter((path) => isAwaitingInbox(files, path))
    .map((path) => addInboxNode(path, folderLabelOf(files, path)));
  const turns = roots.flatMap((root) => turnsIn(files, root));
  return { nodes: [...nodes, ...awaiting], badge: badgeOf(turns, role) };
}
