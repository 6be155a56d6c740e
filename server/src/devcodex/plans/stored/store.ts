/** Our plans and receipts, in `.agent-contracts/context/` beside `.devcodex`. Nothing is written under `.devcodex`. */
import type { Static, TSchema } from '@sinclair/typebox';
import { Refusal } from '../../../core/errors';
import { query, type Files } from '../../../core/files/files';
import type { Writer } from '../../../core/files/writer';
import { parseJson, valueOf } from '../../../core/json/document';
import { schemaFaults } from '../../../core/json/faults';
import { asSchema } from '../../../core/json/schema';
import { t } from '../../../core/language';
import { basename, child, compareStrings, join } from '../../../core/paths';
import { pathsIn } from '../state/statePaths';
import { OwnFile, type OwnReceipt } from '../ownFile';

const KEPT = 50;

export interface OwnRecord extends OwnFile {
  readonly path: string;
}

function folderOf(home: string): string {
  return join(home, '.agent-contracts/context');
}

/** Undefined unless the text is JSON that fits the schema. */
export function parseAs<T extends TSchema>(schema: T, text: string): Static<T> | undefined {
  const { root, fault } = parseJson(text);
  return root && !fault && schemaFaults(root, asSchema(schema)).length === 0 ? valueOf(root) : undefined;
}

function textOf({ version, sequence, plan, digests, receipt }: OwnFile): string {
  return `${JSON.stringify({ version, sequence, plan, digests, receipt }, undefined, 2)}\n`;
}

export function ownPaths(files: Files, home: string): string[] {
  return pathsIn(files, folderOf(home)).filter((path) => /^plan-[0-9a-f]+\.json$/.test(basename(path)));
}

/** Reads one of our plan files. Undefined for one that is damaged, or of another version. */
export const readOwnRecord = query((files, path): OwnRecord | undefined => {
  const stored = parseAs(OwnFile, files.read(path)?.text ?? '');
  return stored && { ...stored, path };
});

export function newestOwnFirst(a: OwnRecord, b: OwnRecord): number {
  return b.sequence - a.sequence || compareStrings(b.plan.createdAt, a.plan.createdAt);
}

/** Our plans in a home, newest first. */
export function ownRecordsIn(files: Files, home: string): OwnRecord[] {
  return ownPaths(files, home)
    .flatMap((path) => readOwnRecord(files, path) ?? [])
    .sort(newestOwnFirst);
}

/** Stores a plan with an empty receipt, and drops the oldest. */
export async function storePlan(
  files: Files,
  writer: Writer,
  home: string,
  { plan, digests }: Pick<OwnFile, 'plan' | 'digests'>,
): Promise<void> {
  const earlier = ownRecordsIn(files, home);
  const sequence = (earlier[0]?.sequence ?? 0) + 1;
  await writer.create(child(folderOf(home), '.gitignore'), '*\n');
  const text = textOf({ version: 1, sequence, plan, digests, receipt: { deliveries: [] } });
  await writer.store(child(folderOf(home), `${plan.planId}.json`), text);
  for (const { path } of earlier.slice(KEPT - 1)) await writer.remove(path);
}

export function planNotFound(planId: string): Refusal {
  return new Refusal(
    'CONTEXT_BINDING_PLAN_NOT_FOUND',
    t(
      `No plan of Agent Contracts here has the id ${planId}. The newest ${KEPT} are kept. Make a new plan.`,
      `此处没有 ID 为 ${planId} 的 Agent Contracts 计划（只保留最新的 ${KEPT} 个）。请重新生成计划。`,
    ),
  );
}

/** Changes a receipt as it is now, under the file's lock, so that two loads at once both count. */
export async function updateReceipt(
  writer: Writer,
  { path, plan }: OwnRecord,
  change: (receipt: OwnReceipt) => OwnReceipt,
): Promise<OwnReceipt> {
  let changed: OwnReceipt = { deliveries: [] };
  try {
    await writer.edit(path, ({ text }) => {
      const stored = parseAs(OwnFile, text);
      if (!stored) throw planNotFound(plan.planId);
      changed = change(stored.receipt);
      return [{ start: 0, end: text.length, text: textOf({ ...stored, receipt: changed }) }];
    });
  } catch (error) {
    throw error instanceof Refusal && error.code === 'file-missing' ? planNotFound(plan.planId) : error;
  }
  return changed;
}
