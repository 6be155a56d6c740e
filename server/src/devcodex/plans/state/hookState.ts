/** What DevCodex's hooks, or its MCP server, know of one session. */
import { query } from '../../../core/files/files';
import { t, type Text } from '../../../core/language';
import { isRecord } from '../../../core/values';
import { newestFirst, parseObject, stringAt, timeAt, valueAt, type Fields } from '../../model/fields';
import { receiptOf, saysUnbound, type Receipt } from './receipt';
import { hookStatePaths, isTaskSlotPath } from './statePaths';

export interface HookState {
  readonly path: string;
  /** When the state was last written. */
  readonly time: number | undefined;
  /** The project's name as it was recorded. The default layout ignores it. */
  readonly project: string | undefined;
  /** `null` until a plan is made. */
  readonly plan: Fields | null | undefined;
  readonly receipt: Receipt | undefined;
  readonly isUnbound: boolean;
  /** Whether the profile was read, which is all that old releases record of a read. */
  readonly bootstrapComplete: boolean;
  readonly rememberedProject: string | undefined;
}

/** A hook state with a receipt. */
export interface SessionRecord extends HookState {
  readonly receipt: Receipt;
}

/** A hook state, or why the file is none. Both are absent for a file that does not exist. */
interface HookStateReading {
  readonly state?: HookState;
  /** Why the file is no state: a clause, which quotes nothing from the file. */
  readonly fault?: Text;
}

const NO_OBJECT = t('it is not a JSON object, and may be half-written', '它不是 JSON 对象，可能尚未写完');
const UNKNOWN_RECEIPT = t('its receipt has an unknown schemaVersion', '其回执的 schemaVersion 无法识别');

export const readHookState = query((files, path): HookStateReading => {
  const file = files.read(path);
  if (!file) return { fault: files.failure(path)?.reason };
  const root = parseObject(file.text);
  // A preflight slot holds no state, only the write that is about to happen.
  if (root?.recordType === 'mutation-preflight') return {};
  const fields = isTaskSlotPath(path) ? root?.state : root;
  if (!isRecord(fields)) return { fault: NO_OBJECT };
  const acquisition = fields.contextAcquisition;
  const plan = valueAt(acquisition, 'plan');
  const recorded = valueAt(acquisition, 'receipt');
  const receipt = isRecord(recorded) ? receiptOf(recorded) : undefined;
  if (recorded && !receipt) return { fault: UNKNOWN_RECEIPT };
  const state: HookState = {
    path,
    time: timeAt(fields, 'updatedAt') ?? timeAt(root, 'committedAt'),
    project:
      stringAt(recorded, 'identity', 'project') ||
      stringAt(plan, 'identity', 'project') ||
      stringAt(acquisition, 'project') ||
      stringAt(fields, 'activeProject') ||
      undefined,
    plan: plan === null || isRecord(plan) ? plan : undefined,
    receipt,
    isUnbound: saysUnbound(acquisition) || saysUnbound(recorded),
    bootstrapComplete: fields.bootstrapComplete === true,
    rememberedProject: stringAt(fields, 'stickyProject', 'project') || undefined,
  };
  return { state };
});

function isRecordState(state: HookState): state is SessionRecord {
  return state.receipt !== undefined;
}

/** A key that the copies of one receipt, and the server's ledger for it, have in common. */
export function sessionKey(identity: unknown): string | undefined {
  const epoch = stringAt(identity, 'contextEpoch');
  const planId = stringAt(identity, 'planId');
  return epoch || planId ? JSON.stringify([epoch, planId]) : undefined;
}

/** One record per session, newest first. Of a session's copies the newest counts, then the first in `states`. */
export function recordsAmong(states: readonly HookState[]): SessionRecord[] {
  const records = new Map<string, SessionRecord>();
  for (const record of states.filter(isRecordState).sort(newestFirst)) {
    const key = sessionKey(record.receipt.fields) ?? record.path;
    if (!records.has(key)) records.set(key, record);
  }
  return [...records.values()];
}

/** The records of a home by path, newest first. */
export const recordsIn = query((files, home): ReadonlyMap<string, SessionRecord> => {
  const states = hookStatePaths(files, home).flatMap((path) => readHookState(files, path).state ?? []);
  return new Map(recordsAmong(states).map((record) => [record.path, record]));
});
