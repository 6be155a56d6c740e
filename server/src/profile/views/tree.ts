/** The Profiles tree. */
import type { Tree, TreeNode, WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { compose, t, type Text } from '../../core/language';
import { code, plain } from '../../core/markdown/escape';
import { relative } from '../../core/paths';
import type { ProfileEntry } from '../api';
import type { ProfileFailure } from '../runner/api';
import { failuresOf } from '../runner/lastRuns';
import type { ProfileSource } from '../workspace/roots';
import { hostStatusOf, type HostStatus } from '../workspace/status';
import { STATUS_LABELS, statusReason } from '../workspace/statusWords';
import { summaryOf } from '../workspace/summary';
import { detailRows } from './detailRows';
import { entriesIn } from './entries';

const GROUPS: readonly { readonly source: ProfileSource; readonly label: Text; readonly icon: string }[] = [
  { source: 'user', label: t('User', '用户'), icon: 'account' },
  { source: 'system', label: t('System', '系统'), icon: 'library' },
  { source: 'loose', label: t('Loose', '独立文件'), icon: 'files' },
];

const LOOKS: Readonly<Record<HostStatus['status'], Pick<TreeNode, 'icon' | 'color'>>> = {
  loaded: { icon: 'pass-filled', color: 'testing.iconPassed' },
  not_compiled: { icon: 'circle-large-outline' },
  compile_stale: { icon: 'warning', color: 'list.warningForeground' },
  compile_failed: { icon: 'error', color: 'list.errorForeground' },
};

const PASSED = { icon: 'pass', color: 'testing.iconPassed' };

function lookOf(
  { shadowedBy }: ProfileEntry,
  status: HostStatus['status'],
  failures: readonly ProfileFailure[] | undefined,
): Pick<TreeNode, 'icon' | 'color'> {
  if (failures?.length) return LOOKS.compile_failed;
  if (shadowedBy) return { icon: 'circle-slash', color: 'disabledForeground' };
  return failures && status === 'not_compiled' ? PASSED : LOOKS[status];
}

function tooltipOf(files: Files, { path, name, overrides, shadowedBy }: ProfileEntry): Text {
  const status = hostStatusOf(files, path);
  const named = (file: string): string => code(relative(files.workingFolder(path), file));
  return compose((say) =>
    [
      `**${plain(name.trim())}**`,
      plain(summaryOf(files, path).description ?? ''),
      named(path),
      ...(failuresOf(files, path) ?? []).map(({ message }) => say(t('Failed: ', '失败：')) + plain(message)),
      `NeuroBook: ${say(STATUS_LABELS[status.status])}`,
      plain(say(statusReason(status) ?? '')),
      overrides && say(t(`Overrides ${named(overrides)}`, `覆盖了 ${named(overrides)}`)),
      shadowedBy && say(t(`Shadowed by ${named(shadowedBy)}`, `被 ${named(shadowedBy)} 覆盖`)),
    ]
      .filter(Boolean)
      .join('\n\n'),
  );
}

function rowOf(files: Files, entry: ProfileEntry): TreeNode {
  const { path, key, name, source, overrides, shadowedBy, restorable, isBehind } = entry;
  const { status } = hostStatusOf(files, path);
  const failures = failuresOf(files, path);
  const isUsual = status === 'not_compiled';
  // A narrow side bar cuts the end off, so what most rows share comes last.
  const facts = [
    Boolean(failures?.length) && t('failed', '失败'),
    overrides && (isBehind ? t('overrides, behind', '覆盖内置，有更新') : t('overrides', '覆盖内置')),
    shadowedBy && t('shadowed', '已被覆盖'),
    isUsual ? failures?.length === 0 && t('passed', '已通过') : STATUS_LABELS[status],
    name !== key && name,
    isUsual && t('not compiled by NeuroBook', 'NeuroBook 未编译'),
  ];
  const tags = {
    profile: true,
    overridable: source === 'system' && !shadowedBy,
    comparable: overrides ?? shadowedBy,
    restorable,
    renamable: source !== 'system' && !restorable,
    behind: isBehind,
  };
  return {
    id: path,
    label: key,
    description: compose((say) => facts.flatMap((fact) => (fact ? say(fact) : [])).join(' · ')),
    tooltip: tooltipOf(files, entry),
    ...lookOf(entry, status, failures),
    tags: Object.entries(tags).flatMap(([tag, applies]) => (applies ? tag : [])),
    data: { path },
    location: { path, span: summaryOf(files, path).call },
    children: detailRows(files, path),
  };
}

export function profilesTree(view: WorkspaceView): Tree {
  const entries = entriesIn(view);
  const nodes = GROUPS.map(({ source, label, icon }) => {
    const children = entries.filter((entry) => entry.source === source).map((entry) => rowOf(view.files, entry));
    return { id: source, label, icon, description: String(children.length), children, expanded: true };
  });
  return { nodes: nodes.filter(({ children }) => children.length > 0) };
}
