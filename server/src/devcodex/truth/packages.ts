/** What the repository says, in its `package.json` files. */
import { query, type Files, type Query } from '../../core/files/files';
import { parseJson, properties, propertyAt, spanOf } from '../../core/json/document';
import { child, join } from '../../core/paths';
import type { Span } from '../../core/text/textFile';
import { knownProjects, subfolders } from '../model/layout/projects';
import { projectRootOf, type Target } from '../model/layout/target';

const PACKAGE = 'package.json';
const SCRIPT_DEPTH = 2;

/** A `package.json` or a `plugin.json`. Each span is that of a key. */
export interface Manifest {
  readonly path: string;
  /** False while it does not parse. Then it says nothing, and so nothing can be held against it. */
  readonly isSound: boolean;
  readonly name: string | undefined;
  readonly version: { readonly text: string; readonly span: Span } | undefined;
  readonly scripts: ReadonlyMap<string, { readonly command: string; readonly span: Span }>;
}

const manifestAt: Query<Manifest | undefined> = query((files, path) => {
  if (files.kind(path) !== 'file') return undefined;
  const document = parseJson(files.read(path)?.text ?? '');
  const root = document.fault ? undefined : document.root;
  const [name, version] = ['name', 'version']
    .map((key) => propertyAt(root, key))
    .map((each) => (each?.value.type === 'string' ? each : undefined));
  const scripts = properties(propertyAt(root, 'scripts')?.value);
  return {
    path,
    isSound: root?.type === 'object',
    name: name && String(name.value.value),
    version: version && { text: String(version.value.value), span: spanOf(version.key) },
    scripts: new Map(scripts.map((each) => [each.name, { command: String(each.value.value), span: spanOf(each.key) }])),
  };
});

export function packageIn(files: Files, folder: string): Manifest | undefined {
  return manifestAt(files, child(folder, PACKAGE));
}

/** The packages of a project root: its own first, then those up to two levels down. */
export const packagesBelow: Query<readonly Manifest[]> = query((files, root) => {
  const search = (folder: string, depth: number): Manifest[] => {
    const inner =
      depth < SCRIPT_DEPTH
        ? subfolders(files, folder).filter(({ name }) => name !== 'node_modules' && name !== '.git')
        : [];
    return [packageIn(files, folder) ?? [], ...inner.map(({ name }) => search(child(folder, name), depth + 1))].flat();
  };
  return search(root, 0);
});

/** The `plugin.json` that shares the release authority with a root's package: a sibling of the same name. */
export function pluginBeside(files: Files, root: string): Manifest | undefined {
  const plugin = manifestAt(files, child(root, 'plugin.json'));
  const name = plugin?.version && plugin.name?.toLowerCase();
  return name !== undefined && name === packageIn(files, root)?.name?.toLowerCase() ? plugin : undefined;
}

export function isDevcodex(manifest: Manifest | undefined): boolean {
  return manifest?.name === 'devcodex' || manifest?.name === '@vextjs/devcodex';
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
