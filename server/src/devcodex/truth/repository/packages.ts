/** Where the packages of a project are. */
import { query, type Files, type Query } from '../../../core/files/files';
import { child, join } from '../../../core/paths';
import { knownProjects, subfolders } from '../../model/layout/projects';
import { projectRootOf, type Target } from '../../model/layout/target';
import { npmManifestAt, packageIn, type Manifest } from './manifests';

const PACKAGE_DEPTH = 2;
const NOT_SEARCHED = new Set(['node_modules', '.git']);

/** A project root, then its folders up to two levels down. */
export const packageFolders: Query<readonly string[]> = query((files, root) => {
  const search = (folder: string, depth: number): string[] => {
    const inner = depth < PACKAGE_DEPTH ? subfolders(files, folder).filter(({ name }) => !NOT_SEARCHED.has(name)) : [];
    return [folder, ...inner.flatMap(({ name }) => search(child(folder, name), depth + 1))];
  };
  return search(root, 0);
});

/** The `plugin.json` that shares the release authority with a root's package: a sibling of the same name. */
export function pluginBeside(files: Files, root: string): Manifest | undefined {
  const plugin = npmManifestAt(files, child(root, 'plugin.json'));
  const name = plugin?.version && plugin.name?.text.toLowerCase();
  return name !== undefined && name === packageIn(files, root)?.name?.text.toLowerCase() ? plugin : undefined;
}

export function isDevcodex(manifest: Manifest | undefined): boolean {
  return manifest?.name?.text === 'devcodex' || manifest?.name?.text === '@vextjs/devcodex';
}

const devcodexProjectIn: Query<Manifest | undefined> = query((files, root) =>
  knownProjects(files, root)
    .map((name) => packageIn(files, join(root, name)))
    .find(isDevcodex),
);

/** DevCodex itself: a known project that is its source, or else an installed copy. */
export function devcodexPackage(files: Files, target: Target): Manifest | undefined {
  const { layout, home } = target;
  const source = layout === 'workspace-namespace' ? devcodexProjectIn(files, home) : undefined;
  const root = projectRootOf(files, target) ?? home;
  const installedIn = (folder: string): Manifest | undefined => packageIn(files, join(folder, 'node_modules/devcodex'));
  return source ?? [packageIn(files, root)].find(isDevcodex) ?? installedIn(root) ?? installedIn(home);
}
