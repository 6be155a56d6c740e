/** Brings a conversation's record up to date with the files, and checks again only what may have changed. */
import { changedBetween, changesSince, outdatedAmong, type Inspected, type Layout } from '../service/agents';
import type { Engine } from './engine';
import { track, type Entry, type Standing, type Tracked } from './ledger';
import type { Conversation, Part } from './record';

export interface SurveyRequest {
  /** Whether what changed since the last survey is the conversation's own work. */
  readonly isOwn: boolean;
  /** The entries whose findings the caller needs. A record has no messages, so their checks are run again. */
  readonly wants?: (entry: Entry) => boolean;
}

export interface Survey {
  readonly layout: Layout;
  /** The findings that were wanted, errors first. */
  readonly wanted: readonly Tracked[];
}

/** The part with current stamps, the paths that have changed since it was checked, and whether it can stay. */
function stateOf<Kind extends Part>(
  part: Kind,
  { wants }: SurveyRequest,
): { part: Kind; changed: string[]; isCurrent: boolean } {
  const { changed, restamped } = changesSince(part.trace);
  const trace = { ...part.trace, stamps: { ...part.trace.stamps, ...restamped } };
  const isWanted = part.entries.some((entry) => !entry.isHidden && wants?.(entry));
  return { part: { ...part, trace }, changed, isCurrent: changed.length === 0 && !isWanted };
}

/** The layout, if it still has the same files and folders. */
async function confirmed(layout: Layout | undefined, engine: Engine): Promise<Layout | undefined> {
  if (!layout || outdatedAmong(layout.settings).length > 0) return undefined;
  const changed = outdatedAmong(layout.folders);
  return changed.length === 0 ? layout : (await engine.inspector()).confirm(layout, changed);
}

async function recheck(
  conversation: Conversation,
  groups: ReadonlyMap<string, readonly string[]>,
  engine: Engine,
  request: SurveyRequest,
): Promise<Tracked[]> {
  const checks: Conversation['checks'] = {};
  const found: Tracked[][] = [];
  for (const [id, paths] of groups) {
    const earlier = conversation.checks[id];
    const state = earlier?.paths.join('\n') === paths.join('\n') ? stateOf(earlier, request) : undefined;
    if (state?.isCurrent) {
      checks[id] = state.part;
      continue;
    }
    const since = state && {
      trace: state.part.trace,
      changed: state.changed,
      reported: state.part.entries.map(({ path }) => path),
    };
    const { findings, trace } = await (await engine.inspector()).check(id, paths, since);
    const { tracked, entries } = track(earlier?.entries ?? [], findings, () => (request.isOwn ? 'untold' : 'others'));
    checks[id] = { paths, trace, entries };
    found.push(tracked);
  }
  conversation.checks = checks;
  return found.flat();
}

/** Git shows the uncommitted work of every window. Of that, only what is in a file that it changed is this one's. */
async function roleCheck(
  conversation: Conversation,
  layout: Layout,
  engine: Engine,
  isOwn: boolean,
): Promise<Tracked[]> {
  const { role, roleCheck: earlier } = conversation;
  const family = await engine.roleFamily(layout);
  if (!role || !family) {
    conversation.roleCheck = { trace: { stamps: {}, listings: {} }, entries: [], guarded: { read: [], write: [] } };
    return [];
  }
  const guarded = family.roles.guardedParts(role, family.context);
  const { findings, trace } = await (await engine.inspector()).roleCheck(family, role, guarded, layout);
  const changed = (path: string): boolean =>
    isOwn && earlier !== undefined && changedBetween(earlier.trace.stamps, trace.stamps, path);
  const standingOf = ({ path }: Inspected): Standing => (changed(path) ? 'untold' : 'others');
  const { tracked, entries } = track(earlier?.entries ?? [], findings, standingOf);
  const guard = family.roles.guard(role, family.context);
  for (const { entry } of tracked) {
    // A file that is closed to the role has one finding, whoever changed it first.
    if (entry.standing === 'others' && changed(entry.path) && guard('write', entry.path)) entry.standing = 'untold';
  }
  conversation.roleCheck = { trace, guarded, entries };
  return tracked;
}

export async function survey(conversation: Conversation, engine: Engine, asked: SurveyRequest): Promise<Survey> {
  const isBaseline = conversation.layout === undefined;
  // After a hook that gave up, nobody knows who changed what.
  const request = { ...asked, isOwn: asked.isOwn && !isBaseline && !conversation.timeouts };
  const kept = await confirmed(conversation.layout, engine);
  const layout = kept ?? (await engine.search());
  const groups = kept
    ? new Map(Object.entries(conversation.checks).map(([id, { paths }]) => [id, paths]))
    : (await engine.inspector()).groupsOf(layout);
  const checked = await recheck(conversation, groups, engine, request);
  const state = kept && conversation.roleCheck && stateOf(conversation.roleCheck, request);
  if (state) conversation.roleCheck = state.part;
  const roleChecked =
    !conversation.role || state?.isCurrent ? [] : await roleCheck(conversation, layout, engine, request.isOwn);
  if (isBaseline) {
    conversation.promptWords = await (await engine.inspector()).promptWords();
    const family = await engine.roleFamily(layout);
    conversation.snapshot = family?.roles.snapshot(family.context);
  }
  conversation.layout = layout;
  const wanted = [...checked, ...roleChecked].filter(({ entry }) => request.wants?.(entry));
  return { layout, wanted: wanted.sort((a, b) => Number(b.entry.isError) - Number(a.entry.isError)) };
}
