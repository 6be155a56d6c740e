/** Which file has which key, and which of them the host uses. */
import { query, type Files } from '../../core/files/files';
import { child, compareStrings, dirname } from '../../core/paths';
import { COMPILED_FOLDER, isProfileName, placeOf, projectRootOf, rootOf, type Installation } from './roots';
import { isProfileFile, summaryOf, type ProfileSummary } from './summary';

const SKIPPED_FOLDERS = new Set([COMPILED_FOLDER, 'node_modules', '.git']);

/** The profile files of a root, sorted. Links to folders are not followed, so a loop cannot arise. */
export const profilePathsIn = query((files, root): readonly string[] => {
  const paths: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    for (const { name, kind, isLink } of files.list(folder)) {
      const path = child(folder, name);
      if (kind === 'directory' && !isLink && !SKIPPED_FOLDERS.has(name)) folders.push(path);
      else if (kind === 'file' && isProfileName(name) && rootOf(path) === root) paths.push(path);
    }
  }
  return paths.sort(compareStrings);
});

/**
 * The files of a root by key. It changes with every keystroke in any of them, so the rules of a single file must not
 * read it for that file's own root.
 */
export const profilesByKey = query((files, root): ReadonlyMap<string, readonly ProfileSummary[]> => {
  const byKey = new Map<string, ProfileSummary[]>();
  for (const path of profilePathsIn(files, root)) {
    const summary = summaryOf(files, path);
    const known = byKey.get(summary.key);
    if (known) known.push(summary);
    else byKey.set(summary.key, [summary]);
  }
  return byKey;
});

export function systemProfile(files: Files, { systemRoot }: Installation, key: string): ProfileSummary | undefined {
  return profilesByKey(files, systemRoot).get(key)?.[0];
}

/** The file that the host uses for a key: a project's, else the user's (even a broken one), else the system's. */
export function profileInEffect(
  files: Files,
  installation: Installation,
  key: string,
  project?: string,
): ProfileSummary | undefined {
  const { userRoot, systemRoot } = installation;
  const roots = [...(project ? [projectRootOf(installation, project)] : []), userRoot, systemRoot];
  return roots.flatMap((root) => profilesByKey(files, root).get(key) ?? [])[0];
}

/** The profile in effect for each key, sorted by key. */
export function profilesInEffect(files: Files, installation: Installation): ProfileSummary[] {
  const roots = [installation.userRoot, installation.systemRoot];
  const keys = new Set(roots.flatMap((root) => [...profilesByKey(files, root).keys()]));
  return [...keys].sort(compareStrings).flatMap((key) => profileInEffect(files, installation, key) ?? []);
}

/** The system file that a user's file replaces. */
export function overriddenBy(files: Files, { path, source, key }: ProfileSummary): ProfileSummary | undefined {
  return source === 'user' ? systemProfile(files, placeOf(files, path), key) : undefined;
}

/** The user's file that replaces a system file. */
export function overrideOf(files: Files, { path, source, key }: ProfileSummary): ProfileSummary | undefined {
  return source === 'system' ? profilesByKey(files, placeOf(files, path).userRoot).get(key)?.[0] : undefined;
}

/** The profiles that a rename in this one must look at: those of its root, or for a loose one those of its folder. */
export function profilePathsAround(files: Files, path: string): readonly string[] {
  const root = rootOf(path);
  if (root !== undefined) return profilePathsIn(files, root);
  const paths = files.list(dirname(path)).map(({ name }) => child(dirname(path), name));
  return paths.filter((each) => isProfileFile(files, each));
}

/** The profiles of its root that import a helper file, directly or not. */
export function importersOf(files: Files, helper: string): ProfileSummary[] {
  const root = rootOf(helper);
  const summaries = root === undefined ? [] : profilePathsIn(files, root).map((path) => summaryOf(files, path));
  return summaries.filter(({ helpers }) => helpers.includes(helper));
}
