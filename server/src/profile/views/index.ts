import { Refusal } from '../../core/errors';
import type { Features, Lookups, WorkspaceView } from '../../core/features';
import type { Text } from '../../core/language';
import { canonical } from '../../core/paths';
import { planCreation } from '../operations/create';
import { entriesIn, entryAt, installationOfFolder } from './entries';
import { importHints } from './importHints';
import { codeLenses } from './lenses';
import { review } from './review';
import { profilesTree } from './tree';

/** Why `profile new` would refuse a key, so that the editor can say it while the key is typed. */
function keyProblem(view: WorkspaceView, { cwd, key }: { cwd: string; key: string }): Text | null {
  const folder = canonical(cwd);
  try {
    planCreation(view.files, folder, installationOfFolder(view, folder), { key });
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.text;
    throw error;
  }
}

export const LOOKUPS = {
  'profile.list': entriesIn,
  'profile.at': (view, { path }: { path: string }) => entryAt(view, canonical(path)) ?? null,
  'profile.keyProblem': keyProblem,
} satisfies Lookups;

export const profileViews: Features = {
  codeLenses,
  inlayHints: importHints,
  trees: { 'agentContracts.profiles': profilesTree },
  documents: { 'profile-review': ({ files }, path) => review(files, canonical(path)) },
  lookups: LOOKUPS,
};
