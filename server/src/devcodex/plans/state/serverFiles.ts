/** What DevCodex's MCP server keeps apart from the hooks. Only the views read these. */
import { query, type Files } from '../../../core/files/files';
import { basename, child, join } from '../../../core/paths';
import { isRecord } from '../../../core/values';
import { subfolders } from '../../model/layout/projects';
import type { Target } from '../../model/layout/target';
import { objectsAt, parseObject, timeAt, type Fields } from '../../model/fields';
import { sessionKey } from './hookState';
import { observationOf, type Observation } from './receipt';
import { pathsIn, runtimeFolders } from './statePaths';

/** Ledgers pile up, one for each plan, so only this many are opened for a project. */
const MAX_LEDGERS = 20;

/** A plan that the server made. It is whole even where the hook state has a shortened one. */
interface Slot {
  readonly path: string;
  readonly time: number | undefined;
  readonly plan: Fields;
}

/** What the server sent under one plan. */
export interface Ledger {
  readonly path: string;
  readonly time: number | undefined;
  readonly key: string | undefined;
  readonly observations: readonly Observation[];
}

export function slotPaths(files: Files, target: Target): string[] {
  return runtimeFolders(target)
    .flatMap((folder) => pathsIn(files, join(folder, 'context-plan-observations/v1')))
    .filter((path) => /^slot-\d+\.json$/.test(basename(path)));
}

export const readSlot = query((files, path): Slot | undefined => {
  const fields = parseObject(files.read(path)?.text);
  if (!isRecord(fields?.plan)) return undefined;
  // These are most of a plan's bulk, and nothing shows them.
  const { identityInputs, stageTiming, reusePolicy, ...plan } = fields.plan;
  return { path, time: timeAt(fields, 'observedAt'), plan: { planId: fields.planId, ...plan } };
});

export function ledgerPaths(files: Files, target: Target): string[] {
  const modified = (path: string): number => files.stat(path)?.mtimeMs ?? 0;
  return runtimeFolders(target)
    .map((folder) => join(folder, 'context-source-observations/v3'))
    .flatMap((folder) => subfolders(files, folder).flatMap(({ name }) => pathsIn(files, child(folder, name))))
    .filter((path) => /^[0-9a-f]+\.json$/.test(basename(path)))
    .sort((a, b) => modified(b) - modified(a))
    .slice(0, MAX_LEDGERS);
}

export const readLedger = query((files, path): Ledger | undefined => {
  const fields = parseObject(files.read(path)?.text);
  const observations = objectsAt(fields, 'observations');
  return (
    observations && {
      path,
      time: timeAt(fields, 'updatedAt'),
      key: sessionKey(fields?.identity),
      observations: observations.map((each) => observationOf(each, { needsBody: true })),
    }
  );
});
