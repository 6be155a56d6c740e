/** The Plan view: what an agent meant to read. */
import type { Label, Tree, TreeNode, WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { compose, t } from '../../core/language';
import { isRecord } from '../../core/values';
import type { Target } from '../model/layout/target';
import type { DevcodexCall, DevcodexOrigin } from '../plans/api';
import { FULL_READ_BUDGET } from '../plans/loading/budget';
import { callFor, replanCall } from '../plans/planning/replan';
import { BASELINE_FILES } from '../plans/sources';
import { newestFirst, parseObject, stringAt, stringsAt, timeAt, type Fields } from '../model/fields';
import { readSlot, slotPaths } from '../plans/state/serverFiles';
import { ORIGIN_NAMES } from '../plans/wording';
import { LOCAL_CONFIG } from '../upstream/names';
import { activitiesIn, homesOf, type Activity } from './activity';
import { LastGood } from './lastGood';
import { ageOf, joined, leaf, projectNode, withData } from './nodes';
import { planDetails, selectedSourcesOf } from './planDetails';

interface PlanEntry {
  /** Its `planId`, or the path of a state that recorded none. */
  readonly id: string;
  readonly origin: DevcodexOrigin;
  readonly time: number | undefined;
  readonly plan: Fields;
}

/** Newest first. A slot joins the hook state's plan of the same id, and fills in what that leaves out. */
function plansOf(files: Files, { target, receipts }: Activity, reader: LastGood): PlanEntry[] {
  const slots = target ? reader.readAll(slotPaths(files, target), readSlot) : [];
  const found = [
    ...receipts.map(({ origin, time, record: { path, plan } }) => ({ origin, time, path, plan })),
    ...slots.map((slot) => ({ ...slot, origin: 'devcodex' as const })),
  ];
  const entries = new Map<string, PlanEntry>();
  for (const { origin, time, path, plan: recorded } of found) {
    if (!recorded) continue;
    const id = stringAt(recorded, 'planId') ?? path;
    const plan = { ...entries.get(id)?.plan, ...recorded };
    entries.set(id, { id, origin, plan, time: time ?? timeAt(plan, 'identity', 'intentSeed', 'createdAt') });
  }
  return [...entries.values()].sort(newestFirst);
}

/** Only DevCodex can load under its own plan, so for one of those the files are read unbound. */
function loadCall(target: Target, { origin, plan, id }: PlanEntry): DevcodexCall | undefined {
  const { cwd, input } = callFor(target);
  const files = selectedSourcesOf(plan)
    .map(({ name }) => name)
    .filter((name) => !BASELINE_FILES.includes(name) && (origin === 'own' || name !== LOCAL_CONFIG));
  if (files.length === 0) return undefined;
  const authority = origin === 'own' ? { plan: id } : { ...input, unbound: true };
  return { cwd, input: { ...authority, files, maxBytes: plan.fullRead === true ? FULL_READ_BUDGET : undefined } };
}

function headingOf({ plan }: PlanEntry): Label {
  const parts = [stringAt(plan, 'identity', 'finalIntent'), stringsAt(plan, 'changeTypes')?.join(', ')];
  return joined(parts.some(Boolean) ? joined(...parts) : t('Plan', '计划'), stringAt(plan, 'exitCondition'));
}

function planNode(files: Files, activity: Activity, entry: PlanEntry, previous: PlanEntry | undefined): TreeNode {
  const { home, target } = activity;
  const { id, origin, time, plan } = entry;
  const argumentFor = (planId: string): string => JSON.stringify({ home, planId });
  const isBlocked = plan.exitCondition === 'blocked';
  return {
    ...leaf(id, headingOf(entry), joined(ORIGIN_NAMES[origin], ageOf(time))),
    icon: isBlocked ? 'circle-slash' : 'map',
    color: isBlocked ? 'list.warningForeground' : undefined,
    children: planDetails(files, activity, plan),
    ...withData({
      plan: target && replanCall(target, plan),
      load: target && !isBlocked ? loadCall(target, entry) : undefined,
      binding: isRecord(plan.contextBinding) ? plan.contextBinding : undefined,
      compare: previous && [argumentFor(previous.id), argumentFor(id)],
    }),
  };
}

export function planTree(view: WorkspaceView): Tree {
  const { files } = view;
  const reader = new LastGood(files);
  const activities = homesOf(view).flatMap((home) => activitiesIn(files, home, reader));
  const nodes = activities.flatMap((activity) =>
    projectNode(
      activity,
      plansOf(files, activity, reader).map(
        (entry, index, all) => () => planNode(files, activity, entry, all[index + 1]),
      ),
    ),
  );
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
    const heading = joined(headingOf(entry), ORIGIN_NAMES[entry.origin]);
    const details = planDetails(files, activity, entry.plan);
    return compose((say) => [say(heading), '', ...outline(details, say), ''].join('\n'));
  }
  return t('This plan is no longer stored.', '此计划已不存在。');
}
