/** The Receipts view: what an agent read, and whether that still holds. */
import type { Tree, TreeNode, WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import type { DevcodexVerdict } from '../plans/api';
import { replanCall } from '../plans/planning/replan';
import type { Assessment } from '../rules/state/assessment';
import { ORIGIN_NAMES, sourceCount, STANDING_NAMES } from '../plans/wording';
import { newestFirst } from '../model/fields';
import { sessionKey, type HookState } from '../plans/state/hookState';
import { ledgerPaths, readLedger, type Ledger } from '../plans/state/serverFiles';
import { activitiesIn, homesOf, type Activity } from './activity';
import { isMended, MENDED } from './blockerNodes';
import { LastGood } from './lastGood';
import { ageOf, joined, leaf, newestAndEarlier, projectNode, WARNING_COLOR, withData } from './nodes';
import { observationNodes, receiptDetails } from './receiptDetails';

const GOOD = 'testing.iconPassed';
const DOUBTFUL = WARNING_COLOR;
const BAD = 'list.errorForeground';

const LOOKS: Readonly<Record<DevcodexVerdict, { icon: string; color?: string }>> = {
  contradicted: { icon: 'error', color: BAD },
  blocked: { icon: 'circle-slash', color: DOUBTFUL },
  stale: { icon: 'warning', color: DOUBTFUL },
  unverified: { icon: 'unverified' },
  complete: { icon: 'verified', color: GOOD },
  delivered: { icon: 'pass', color: GOOD },
  incomplete: { icon: 'circle-large-outline' },
};

function receiptNode(files: Files, { isGone }: Activity, assessment: Assessment): TreeNode {
  const { origin, record, target, planId, contextEpoch, time, status, verdict, sources } = assessment;
  const isOver = verdict === 'blocked' && isMended(files, target, record.plan);
  const { icon, color } = isOver ? { icon: 'refresh', color: undefined } : LOOKS[verdict];
  const label = isOver ? MENDED : joined(STANDING_NAMES[verdict], sourceCount(sources));
  const id = planId === undefined ? record.path : `${planId} ${contextEpoch}`;
  return {
    ...leaf(id, label, joined(ageOf(time), ORIGIN_NAMES[origin]), [status]),
    icon,
    color,
    children: receiptDetails(files, assessment),
    ...withData({ plan: target && !isGone ? replanCall(target, record.plan) : undefined, stateFile: record.path }),
  };
}

function ledgerNode(
  files: Files,
  { target }: Activity,
  { path, time, observations, unknownVersion }: Ledger,
): TreeNode {
  const label =
    unknownVersion === undefined
      ? t('sent, not observed', '已发送，未观测')
      : t('a ledger of an unknown version', '未知版本的发送记录');
  return {
    ...leaf(path, label, joined(ageOf(time), ORIGIN_NAMES.devcodex), [unknownVersion]),
    icon: 'eye-closed',
    children: observationNodes(files, target, observations),
    ...withData({ stateFile: path }),
  };
}

function unreadableLedgerNode(path: string): TreeNode {
  return {
    ...leaf(path, t('a ledger that cannot be read', '无法读取的发送记录'), ORIGIN_NAMES.devcodex),
    icon: 'warning',
    ...withData({ stateFile: path }),
  };
}

function legacyNode({ target }: Activity, { path, time }: HookState): TreeNode {
  return {
    ...leaf(
      'legacy-unbound',
      t('read with no plan', '无计划的读取'),
      joined(ageOf(time), ORIGIN_NAMES.devcodex, 'legacy-unbound'),
    ),
    tooltip: t(
      '`legacy-unbound`: the state says only that bootstrap is complete, with no plan or receipt to show what was read.',
      '`legacy-unbound`：状态只表明引导已完成，没有计划或回执能说明读取了什么。',
    ),
    icon: 'unverified',
    ...withData({ plan: target && replanCall(target, undefined), stateFile: path }),
  };
}

function entriesOf(files: Files, activity: Activity, reader: LastGood): (() => TreeNode)[] {
  const { target, receipts, states, isGone } = activity;
  const observed = new Set(receipts.map(sessionKey));
  const paths = target && !isGone ? ledgerPaths(files, target) : [];
  const ledgers = reader.readAll(paths, readLedger);
  const unreadable = paths.filter((path) => !ledgers.some((ledger) => ledger.path === path));
  // The copies of one session all say the same, so the newest stands for them.
  const bare = states.filter(({ receipt, bootstrapComplete }) => bootstrapComplete && !receipt).slice(0, 1);
  const entries = [
    ...receipts.map((receipt) => ({ time: receipt.time, build: () => receiptNode(files, activity, receipt) })),
    ...ledgers
      .filter(({ key }) => !observed.has(key))
      .map((ledger) => ({ time: ledger.time, build: () => ledgerNode(files, activity, ledger) })),
    ...unreadable.map((path) => ({ time: undefined, build: () => unreadableLedgerNode(path) })),
    ...bare.map((state) => ({ time: state.time, build: () => legacyNode(activity, state) })),
  ];
  return entries.sort(newestFirst).map(({ build }) => build);
}

export function receiptsTree(view: WorkspaceView): Tree {
  const { files } = view;
  const reader = new LastGood(files);
  const activities = homesOf(view).flatMap((home) => activitiesIn(files, home, reader));
  const value = activities.filter(
    ({ receipts: [newest], isGone }) => !isGone && ['stale', 'contradicted'].includes(newest?.verdict ?? ''),
  ).length;
  const tooltip = t(
    `Projects whose newest receipt is stale or contradicted: ${value}`,
    `${value} 个项目的最新回执已失效或自相矛盾`,
  );
  return {
    nodes: activities.flatMap((activity) =>
      projectNode(activity, newestAndEarlier(entriesOf(files, activity, reader))),
    ),
    badge: value > 0 ? { value, tooltip } : undefined,
  };
}
