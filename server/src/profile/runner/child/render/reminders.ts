/** `Reminder`, `Watch` and the host's own reminders. */
import type { ReminderProps, WatchProps } from '../../../sdk/types/nodes';
import { placeholder } from '../placeholders';
import { fail } from './faults';
import type { List, Renderer, Visit } from './visit';

/** The list that a reminder's messages go to. They are stored even when it stands in `ModelContext`. */
function listOfReminder({ nesting }: Visit): List {
  return nesting.into === 'modelContext' ? 'hoisted' : 'appending';
}

/** A node's children, or what its `render` prop returns. As on the host, a falsy result is nothing, even 0. */
async function contentOf({ props, turn }: Visit, change: object): Promise<unknown> {
  const render = props.render as ((change: object) => unknown) | undefined;
  return render ? (await render({ ...change, session: turn.ctx.session })) || null : props.children;
}

async function watchedBy({ props, turn: { ctx } }: Visit): Promise<{ value: unknown } | undefined> {
  const { watch, watchPath, watchValue } = props as Partial<ReminderProps>;
  if (watch) return { value: await watch(ctx) };
  if (watchPath) return { value: await ctx.vars.get(watchPath) };
  return watchValue === undefined ? undefined : { value: watchValue };
}

const Reminder: Renderer = async (visit) => {
  const { id, repeatEveryTurns } = visit.props as unknown as ReminderProps;
  const { triggers, lists } = visit.turn;
  const change = triggers.reminder(id, await watchedBy(visit), repeatEveryTurns ?? undefined);
  if (!change) return 'unchanged';
  const into = listOfReminder(visit);
  const before = lists[into].length;
  await visit.render(await contentOf(visit, change), { into });
  return lists[into].length > before ? triggers.gaveMessage(id) : undefined;
};

const Watch: Renderer = async (visit) => {
  const { id, path, value } = visit.props as WatchProps;
  const { ctx, triggers } = visit.turn;
  const key = id ?? path;
  if (!key) fail('<Watch> needs a path, or an id for its value.', '<Watch> 需要 path，或为 value 提供 id。');
  const change = triggers.watch(key, path ? await ctx.vars.get(path) : value);
  return change ? visit.render(await contentOf(visit, { ...change, path: key })) : 'unchanged';
};

/** Fires one of the host's reminders, if it is due. What they watch never changes in a preview. */
function fireHostReminder(
  { props, turn }: Visit,
  defaultId: string,
  defaultInterval?: number,
): { didChange: boolean } | undefined {
  const { id = defaultId, repeatEveryTurns } = props as Partial<ReminderProps>;
  const change = turn.triggers.reminder(id, { value: true }, repeatEveryTurns ?? defaultInterval);
  if (change) turn.triggers.gaveMessage(id);
  return change;
}

function hostReminder(defaultId: string): Renderer {
  return (visit) => {
    if (!fireHostReminder(visit, defaultId)) return 'unchanged';
    return visit.addMessage({ role: 'user', text: placeholder(visit.kind, visit.site) }, listOfReminder(visit));
  };
}

const MODE_INTERVAL = 6;

const ModeReminder: Renderer = async (visit) => {
  const mode = visit.turn.ctx.session.agentMode;
  const change = mode === 'normal' ? undefined : fireHostReminder(visit, 'agent-mode', MODE_INTERVAL);
  const head = change && placeholder(visit.kind, visit.site);
  const slots = { wanted: change && `${mode}_${change.didChange ? 'enter' : 'steady'}`, seen: new Set<unknown>() };
  const into = listOfReminder(visit);
  const content = { pieces: [], calls: [] };
  await visit.render(visit.props.children, { into, content, slots });
  if (head === undefined) return mode === 'normal' ? 'condition' : 'unchanged';
  return visit.addMessage({ role: 'user', text: [head, ...content.pieces].join('\n') }, into);
};

const ModeSlot: Renderer = async ({ props: { kind }, nesting: { slots, content }, gather }) => {
  if (slots?.seen.has(kind)) {
    fail(
      `<ModeReminder> has two slots of the kind ${String(kind)}.`,
      `<ModeReminder> 中有两个 ${String(kind)} 类型的插槽。`,
    );
  }
  slots?.seen.add(kind);
  if (kind !== slots?.wanted) return 'condition';
  const { text } = await gather();
  return void (text && content.pieces.push(text));
};

export const REMINDERS = {
  Reminder,
  Watch,
  ModeReminder,
  ModeSlot,
  WorkspaceFocusReminder: hostReminder('workspace-focus'),
  RuntimeLocationReminder: hostReminder('runtime-location'),
  ModeAvailabilityReminder: (visit) =>
    visit.turn.ctx.session.agentMode === 'normal' ? hostReminder('mode-availability')(visit) : 'condition',
  LinkedAgentsReminder: () => 'new-session',
  TaskReminder: () => 'new-session',
} satisfies Record<string, Renderer>;
