import { Refusal } from '../../core/errors';
import type { Features, Lookups, WorkspaceView } from '../../core/features';
import type { Text } from '../../core/language';
import { canonical } from '../../core/paths';
import { keyPlaceOf } from '../features/rename';
import { mergeOverride } from '../overrides/merge';
import { overriddenBy } from '../workspace/catalog';
import { planCreation } from '../workspace/creation';
import { summaryOf } from '../workspace/summary';
import { entriesIn, entryAt, installationOfFolder } from './entries';
import { importHints } from './importHints';
import { codeLenses } from './lenses';
import { reviewDocument } from './review/page';
import { previewSources, standingFailures, unlikeTheDisk } from './runs';
import { testCompletion, testFilesIn } from './tests';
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

/** What Update from System would make of an override. The argument is JSON, with its `path` and perhaps a `base`. */
function updatedText({ files }: WorkspaceView, argument: string): string {
  const { path, base } = JSON.parse(argument) as { path: string; base?: string };
  const override = summaryOf(files, canonical(path));
  const system = overriddenBy(files, override);
  return system ? mergeOverride(files, override, system.path, base && canonical(base)).text : '';
}

export const LOOKUPS = {
  'profile.list': entriesIn,
  'profile.at': (view, { path }: { path: string }) => entryAt(view, canonical(path)) ?? null,
  'profile.keyProblem': keyProblem,
  'profile.tests': testFilesIn,
  'profile.keyPlace': ({ files }, { path }: { path: string }) => keyPlaceOf(files, canonical(path)) ?? null,
  'profile.failures': standingFailures,
  'profile.previewSources': previewSources,
  'profile.unlikeTheDisk': unlikeTheDisk,
} satisfies Lookups;

export const profileViews: Features = {
  codeLenses,
  completion: testCompletion,
  inlayHints: importHints,
  trees: { 'agentContracts.profiles': profilesTree },
  documents: {
    'profile-review': reviewDocument,
    'profile-update': updatedText,
  },
  lookups: LOOKUPS,
};
