/** The profiles of a workspace, as the tree and the client's commands see them. */
import type { WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { compareStrings, isInside } from '../../core/paths';
import type { ProfileEntry } from '../api';
import { isBehind } from '../overrides/base';
import { isRestorable } from '../overrides/restorable';
import { PRODUCT_FOLDER } from '../upstream/layouts';
import { isTestFile, profileTestedBy, testFileOf } from '../testing/paths';
import { overriddenBy, overrideOf, profilePathsIn, profilesByKey } from '../workspace/catalog';
import { placeOf, type Installation, type Place } from '../workspace/roots';
import { isProfileFile, summaryOf } from '../workspace/summary';
import { installationAround, projectNames } from '../workspace/targets';

export function installationOfFolder({ files, paths }: WorkspaceView, folder: string): Installation {
  const below = paths.filter((path) => isInside(path, folder) && isProfileFile(files, path));
  return installationAround(files, folder, below);
}

type Homes = readonly (Installation & { readonly folder: string })[];

function homesOf(view: WorkspaceView): Homes {
  return view.folders.map((folder) => ({ ...installationOfFolder(view, folder), folder }));
}

function entryOf(files: Files, path: string, homes: Homes): ProfileEntry {
  const summary = summaryOf(files, path);
  const { key, name, source, call } = summary;
  const place = placeOf(files, path);
  // A program that is installed apart does not know where its data is, but the folder whose settings name it does.
  const home = source === 'system' ? homes.find(({ systemRoot }) => systemRoot === place.root) : undefined;
  const override = home ? profilesByKey(files, home.userRoot).get(key)?.[0] : overrideOf(files, summary);
  const original = overriddenBy(files, summary);
  return {
    path,
    key,
    name,
    source,
    line: (files.read(path)?.positionAt(call.start).line ?? 0) + 1,
    overrides: original?.path ?? null,
    shadowedBy: override?.path ?? null,
    restorable: isRestorable(files, summary),
    isBehind: original !== undefined && isBehind(files, summary, original.path),
    helpers: summary.helpers,
    testFile: files.kind(testFileOf(path)) === 'file' ? testFileOf(path) : null,
    installation: home?.folder ?? place.app,
    projects: projectNames(files, place),
  };
}

/** The entry of the profile at a path, which may also be the path of its test file. */
export function entryAt(view: WorkspaceView, given: string): ProfileEntry | undefined {
  const { files } = view;
  const path = isTestFile(files, given) ? (profileTestedBy(files, given) ?? given) : given;
  if (files.kind(path) !== 'file' || !isProfileFile(files, path)) return undefined;
  return entryOf(files, path, placeOf(files, path).source === 'system' ? homesOf(view) : []);
}

/** All profiles, sorted by key, including the builtins and the user's when they lie outside the workspace. */
export function entriesIn(view: WorkspaceView): ProfileEntry[] {
  const { files, folders } = view;
  const homes = homesOf(view);
  const isDiscovered = (root: string): boolean =>
    folders.some((folder) => isInside(root, folder)) && !root.includes(`/${PRODUCT_FOLDER}/`);
  // A built program has its builtins twice, and uses those in its build output.
  const isUnusedCopy = ({ source, app, root }: Place): boolean =>
    source === 'system' && homes.some((home) => home.app === app && home.systemRoot !== root);
  const paths = new Set([
    ...view.paths.filter((path) => isProfileFile(files, path) && !isUnusedCopy(placeOf(files, path))),
    ...homes
      .flatMap(({ systemRoot, userRoot }) => [systemRoot, userRoot])
      .flatMap((root) => (isDiscovered(root) ? [] : profilePathsIn(files, root))),
  ]);
  return [...paths].map((path) => entryOf(files, path, homes)).sort((a, b) => compareStrings(a.key, b.key));
}
