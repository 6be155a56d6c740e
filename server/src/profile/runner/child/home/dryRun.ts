/** Sets a profile's homes up as the host would, in copies. The real ones never change. */
import { compareStrings, join } from '../../../../core/paths';
import { isRecord } from '../../../../core/values';
import type { ProfileHomeContext, ProfileHomeFacade, ProfileProjectWorkspace } from '../../../sdk/types/home';
import type { ProfileHomeRun } from '../../api';
import type { RenderJob } from '../../childMessages';
import { checkHomeKey, type Definition } from '../validation';
import { HomeCopy } from './copy';
import { homeOver } from './facade';

const RECORD = 'home.json';

type Scope =
  | { scope: 'global'; workspaceRoot: string; workspaceNbookRoot: string }
  | { scope: 'project'; workspace: ProfileProjectWorkspace };

export function projectWorkspace({ workspace }: RenderJob, name: string): ProfileProjectWorkspace {
  return { ref: { projectRoot: name }, root: join(workspace, name) };
}

async function recordIn(home: ProfileHomeFacade): Promise<{ version: number } | undefined> {
  const record = (await home.exists(RECORD)) ? await home.readJson(RECORD) : undefined;
  return isRecord(record) && typeof record.version === 'number' ? { ...record, version: record.version } : undefined;
}

/** Copies one home and runs its callback. `real` holds `agents/`, and is undefined for a project not on the disk. */
async function setUp(
  { manifest, home: callbacks }: Definition,
  job: RenderJob,
  scope: Scope,
  real: string | undefined,
): Promise<{ copy: HomeCopy; run: ProfileHomeRun }> {
  const { key: profileKey, version = 1 } = manifest;
  const copy = new HomeCopy(real && join(real, 'agents', profileKey));
  const written = new Set<string>();
  const ctx: ProfileHomeContext = {
    profileKey,
    profileVersion: version,
    get root() {
      return copy.root;
    },
    home: homeOver(copy, { written }),
    ...scope,
  };
  const record = job.resetHome ? undefined : await recordIn(ctx.home);
  const action = job.resetHome ? 'reset' : !record ? 'init' : record.version < version ? 'upgrade' : 'none';
  if (action === 'upgrade') await callbacks?.upgrade?.(ctx, record?.version ?? 0, version);
  else if (action !== 'none') await callbacks?.[action]?.(ctx);
  const run = { scope: scope.scope, action, written: [...written].sort(compareStrings) } as const;
  if (action !== 'none') {
    const now = new Date().toISOString();
    await ctx.home.writeJson(
      RECORD,
      { initializedAt: now, ...record, profileKey, version, updatedAt: now },
      { mode: 'overwrite' },
    );
  }
  return { copy, run };
}

export async function dryRunHomes(
  definition: Definition,
  job: RenderJob,
): Promise<{ home?: ProfileHomeFacade; runs: ProfileHomeRun[] }> {
  const hasPreset = definition.settingsForm?.fields.some(({ component }) => component === 'resource-preset');
  if (!definition.home && !hasPreset) return { runs: [] };
  checkHomeKey(definition.manifest.key);
  const workspaceNbookRoot = join(job.workspace, '.nbook');
  const global = await setUp(
    definition,
    job,
    { scope: 'global', workspaceRoot: job.workspace, workspaceNbookRoot },
    workspaceNbookRoot,
  );
  if (!job.project) return { home: homeOver(global.copy), runs: [global.run] };
  const workspace = projectWorkspace(job, job.project.name);
  const project = await setUp(
    definition,
    job,
    { scope: 'project', workspace },
    job.project.isOnDisk ? workspace.root : undefined,
  );
  return { home: homeOver(project.copy, { fallback: global.copy }), runs: [global.run, project.run] };
}
