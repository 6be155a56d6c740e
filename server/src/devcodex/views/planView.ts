/** The Plan view: what an agent meant to read. */
import type { Label, Tree, TreeNode, WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { compose, listOf, t, type Text } from '../../core/language';
import { isRecord } from '../../core/values';
import { targetLabel, type Target } from '../model/layout/target';
import type { DevcodexLoadCall, DevcodexOrigin } from '../plans/api';
import { callFor, replanCall } from '../plans/planning/replan';
import { BASELINE_FILES, partsOf } from '../plans/sources';
import { newestFirst, parseObject, stringAt, stringsAt, timeAt, type Fields } from '../model/fields';
import { readSlot, slotPaths } from '../plans/state/serverFiles';
import { filesOwed } from '../plans/stored/status';
import { ORIGIN_NAMES } from '../plans/wording';
import { LOCAL_CONFIG } from '../upstream/names';
import { activitiesIn, homesOf, type Activity } from './activity';
import { isMended, MENDED } from './blockerNodes';
import { LastGood } from './lastGood';
import { ageOf, joined, leaf, newestAndEarlier, projectNode, WARNING_COLOR, withData } from './nodes';
import { CHANGE_WORDS, EXIT_WORDS, INTENT_WORDS, plainWord } from './plainWords';
import { planDetails, selectedSourcesOf } from './planDetails';
import { openTasksNode } from './taskNodes';

interface PlanEntry {
  /** The plan's `planId`, or the path of a state that recorded none. */
  readonly id: string;
  readonly origin: DevcodexOrigin;
  readonly time: number | undefined;
  readonly plan: Fields;
  /** For our own plan: the selected files that it has not delivered yet. */
  readonly owed?: readonly string[];
}

/** A project's plans, newest first. The server's slot and the hook state's plan with the same id are merged. */
function plansOf(files: Files, { target, receipts, isGone }: Activity, reader: LastGood): PlanEntry[] {
  const slots = target && !isGone ? reader.readAll(slotPaths(files, target), readSlot) : [];
  const found = [
    ...receipts.map(({ origin, time, record: { path, plan } }) => ({ origin, time, path, plan })),
    ...slots.map((slot) => ({ ...slot, origin: 'devcodex' as const })),
  ];
  const owedBy = new Map(
    receipts.flatMap((each) =>
      each.origin === 'own' ? [[each.planId, filesOwed(each.record.plan, each.record.receipt)] as const] : [],
    ),
  );
  const entries = new Map<string, PlanEntry>();
  for (const { origin, time, path, plan: recorded } of found) {
    if (!recorded) continue;
    const id = stringAt(recorded, 'planId') ?? path;
    const plan = { ...entries.get(id)?.plan, ...recorded };
    entries.set(id, {
      id,
      origin,
      plan,
      owed: owedBy.get(id),
      time: time ?? timeAt(plan, 'identity', 'intentSeed', 'createdAt'),
    });
  }
  return [...entries.values()].sort(newestFirst);
}

function goalOf(plan: Fields): Text {
  const intent = plainWord(INTENT_WORDS, stringAt(plan, 'identity', 'finalIntent'));
  const changes = (stringsAt(plan, 'changeTypes') ?? []).map((type) => plainWord(CHANGE_WORDS, type) ?? type);
  const list = compose((say) => say(listOf(changes.map(say))));
  return joined(intent ?? t('plan', '计划'), changes.length > 0 && list);
}

/**
 * The call that loads a plan's files: under our own plan, those still owed. Only DevCodex can load under one of its
 * plans, so then the files are read unbound.
 */
function loadCall(
  files: Files,
  target: Target,
  { origin, plan, id, owed = [] }: PlanEntry,
): DevcodexLoadCall | undefined {
  const { cwd, input } = callFor(target);
  const isOwn = origin === 'own';
  const selected = selectedSourcesOf(plan)
    .map(({ name }) => name)
    .filter((name) => !BASELINE_FILES.includes(name) && (isOwn || name !== LOCAL_CONFIG));
  if (selected.length === 0) return undefined;
  const names = owed.length > 0 ? owed : selected;
  const pathsOf = (wanted: readonly string[]): string[] =>
    wanted.flatMap((name) => partsOf(files, target, name).map(({ path }) => path));
  return {
    cwd,
    input: { ...input, plan: isOwn ? id : undefined, files: names, isFullRead: plan.fullRead === true },
    title: joined(targetLabel(target), goalOf(plan)),
    paths: pathsOf(names),
    baselinePaths: isOwn ? pathsOf(BASELINE_FILES) : [],
  };
}

function planNode(files: Files, activity: Activity, entry: PlanEntry, previous: PlanEntry | undefined): TreeNode {
  const { home, isGone } = activity;
  const target = isGone ? undefined : activity.target;
  const { id, origin, time, plan } = entry;
  const argumentFor = (planId: string): string => JSON.stringify({ home, planId });
  const exit = stringAt(plan, 'exitCondition');
  const wasBlocked = exit === 'blocked';
  const isBlocked = wasBlocked && !isMended(files, target, plan);
  const isStale = activity.receipts.some(({ planId, verdict }) => planId === id && verdict === 'stale');
  const recorded = isStale ? t('outdated', '已过时') : plainWord(EXIT_WORDS, exit);
  const standing = wasBlocked && !isBlocked ? MENDED : recorded;
  const terms = [stringAt(plan, 'identity', 'finalIntent'), stringsAt(plan, 'changeTypes')?.join(', '), exit];
  return {
    ...leaf(id, joined(standing, goalOf(plan)), joined(ageOf(time), ORIGIN_NAMES[origin]), terms),
    icon: isBlocked ? 'circle-slash' : wasBlocked || isStale ? 'refresh' : 'map',
    color: isBlocked ? WARNING_COLOR : undefined,
    children: planDetails(files, activity, plan),
    ...withData({
      plan: target && replanCall(target, plan),
      fix: target && isBlocked ? { ...callFor(target), replan: replanCall(target, plan) } : undefined,
      load: target && !wasBlocked ? loadCall(files, target, entry) : undefined,
      binding: isRecord(plan.contextBinding) ? plan.contextBinding : undefined,
      compare: previous && [argumentFor(previous.id), argumentFor(id)],
    }),
  };
}

export function planTree(view: WorkspaceView): Tree {
  const { files } = view;
  const reader = new LastGood(files);
  const activities = homesOf(view).flatMap((home) => activitiesIn(files, home, reader));
  const nodes = activities.flatMap((activity) => {
    const { target, isGone } = activity;
    const plans = plansOf(files, activity, reader).map(
      (entry, index, all) => () => planNode(files, activity, entry, all[index + 1]),
    );
    const tasks = target && !isGone ? openTasksNode(files, target, { expanded: plans.length === 0 }) : [];
    return projectNode(activity, [...tasks, ...newestAndEarlier(plans)]);
  });
  return { nodes };
}

function outline(nodes: readonly TreeNode[], say: (text: Label) => string, indent = ''): string[] {
  return nodes.flatMap(({ label, description, children = [] }) => [
    indent + say(joined(label, description)),
    ...outline(children, say, `${indent}  `),
  ]);
}

/** A plan as the view shows it, in lines that compare well. The argument is the JSON of `{home, planId}`. */
export function planDocument({ files }: WorkspaceView, argument: string): Label {
  const wanted = parseObject(argument);
  const home = stringAt(wanted, 'home');
  const reader = new LastGood(files);
  for (const activity of home === undefined ? [] : activitiesIn(files, home, reader)) {
    const entry = plansOf(files, activity, reader).find(({ id }) => id === wanted?.planId);
    if (!entry) continue;
    const heading = joined(
      plainWord(EXIT_WORDS, stringAt(entry.plan, 'exitCondition')),
      goalOf(entry.plan),
      ORIGIN_NAMES[entry.origin],
    );
    const details = planDetails(files, activity, entry.plan);
    return compose((say) => [say(heading), '', ...outline(details, say), ''].join('\n'));
  }
  return t('This plan is no longer stored.', '此计划已不存在。');
}
