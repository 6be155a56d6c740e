/** What DevCodex's MCP server keeps apart from the hooks. Only the views read these. */
import { query, type Files } from '../../../core/files/files';
import { basename, child, join } from '../../../core/paths';
import { isRecord } from '../../../core/values';
import { subfolders } from '../../model/layout/projects';
import type { Target } from '../../model/layout/target';
import { objectsAt, parseObject, stringAt, timeAt, type Fields } from '../../model/fields';
import { RELEASES } from '../../upstream/releases';
import { sessionKey } from './hookState';
import { observationOf, type Observation } from './receipt';
import { pathsIn, runtimeFolders } from './statePaths';

/** How many ledgers are opened for a project. They pile up, one for each plan. */
const MAX_LEDGERS = 20;
const LEDGERS = 'context-source-observations';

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
  /** The version of a ledger that we cannot read. It then has no observations, which does not mean that none were made. */
  readonly unknownVersion?: string;
}

export function slotPaths(files: Files, target: Target): string[] {
  return runtimeFolders(target)
    .flatMap((folder) => pathsIn(files, join(folder, 'context-plan-observations/v1')))
    .filter((path) => /^slot-\d+\.json$/.test(basename(path)));
}

export const readSlot = query((files, path): Slot | undefined => {
  const fields = parseObject(files.read(path)?.text);
  if (!isRecord(fields?.plan)) return undefined;
  // Drops three fields that are most of a plan's bulk, and that nothing shows.
  const { identityInputs, stageTiming, reusePolicy, ...plan } = fields.plan;
  return { path, time: timeAt(fields, 'observedAt'), plan: { planId: fields.planId, ...plan } };
});

const LEDGER_FORMATS = RELEASES.flatMap(({ ledgers }) => ledgers);

/** The ledgers in one version's folder, which keeps them in fixed slots or in subfolders by digest. */
function ledgersIn(files: Files, folder: string): string[] {
  const folders = [folder, ...subfolders(files, folder).map(({ name }) => child(folder, name))];
  const paths = folders.flatMap((each) => pathsIn(files, each)).filter((path) => path.endsWith('.json'));
  const isKnown = LEDGER_FORMATS.some((format) => format.folder === basename(folder));
  return isKnown ? paths.filter((path) => /^(?:slot-\d+|[0-9a-f]+)\.json$/.test(basename(path))) : paths;
}

export function ledgerPaths(files: Files, target: Target): string[] {
  const modified = (path: string): number => files.stat(path)?.mtimeMs ?? 0;
  return runtimeFolders(target)
    .map((folder) => child(folder, LEDGERS))
    .flatMap((folder) => subfolders(files, folder).flatMap(({ name }) => ledgersIn(files, child(folder, name))))
    .sort((a, b) => modified(b) - modified(a))
    .slice(0, MAX_LEDGERS);
}

export const readLedger = query((files, path): Ledger | undefined => {
  const fields = parseObject(files.read(path)?.text);
  if (!fields) return undefined;
  const [folder] = path.slice(path.lastIndexOf(`/${LEDGERS}/`) + LEDGERS.length + 2).split('/');
  const schemaVersion = stringAt(fields, 'schemaVersion');
  const isKnown = LEDGER_FORMATS.some((format) =>
    schemaVersion === undefined ? format.folder === folder : format.schemaVersion === schemaVersion,
  );
  const common = { path, time: timeAt(fields, 'updatedAt'), key: sessionKey(fields.identity) };
  if (!isKnown) return { ...common, observations: [], unknownVersion: schemaVersion ?? folder };
  const observations = objectsAt(fields, 'observations')?.map((each) => observationOf(each, { needsBody: true }));
  return observations && { ...common, observations };
});
