import type { Location } from '../../../core/features';
import { query, type Files, type Query } from '../../../core/files/files';
import { basename } from '../../../core/paths';
import { projectRootOf, type Target } from '../../model/layout/target';
import { manifestIn, packageIn, type Field, type Manifest, type NpmManifest } from './manifests';
import { packageFolders, pluginBeside } from './packages';

export function locationOf({ path }: Manifest, field: Field | undefined): Location {
  return { path, span: field?.span };
}

const packagesBelow: Query<readonly NpmManifest[]> = query((files, root) =>
  packageFolders(files, root).flatMap((folder) => packageIn(files, folder) ?? []),
);

const membersBelow: Query<readonly Manifest[]> = query((files, root) =>
  packageFolders(files, root).flatMap((folder) => (folder === root ? [] : (manifestIn(files, folder) ?? []))),
);

/** The code that a target describes. Its getters search subfolders, which most claims do not need. */
export class Repository {
  /** Undefined when the target describes no code, or its folder is gone. */
  readonly root: string | undefined;
  /** The root's `package.json`, else its `pyproject.toml`, else its `Cargo.toml`. */
  readonly manifest: Manifest | undefined;
  readonly plugin: Manifest | undefined;

  constructor(
    readonly files: Files,
    readonly target: Target,
  ) {
    const root = projectRootOf(files, target);
    if (root === undefined || files.kind(root) !== 'directory') return;
    this.root = root;
    this.manifest = manifestIn(files, root);
    this.plugin = pluginBeside(files, root);
  }

  /** `package.json` and `plugin.json`, while their versions differ. */
  get split(): { readonly manifest: Manifest; readonly plugin: Manifest } | undefined {
    const { manifest, plugin } = this;
    return manifest?.version && plugin && manifest.version.text !== plugin.version?.text
      ? { manifest, plugin }
      : undefined;
  }

  /** Each `package.json` in the root and two levels down, the root's first. */
  get packages(): readonly NpmManifest[] {
    return this.root === undefined ? [] : packagesBelow(this.files, this.root);
  }

  /** The manifests of any language below the root, as in a monorepo. */
  get members(): readonly Manifest[] {
    return this.root === undefined ? [] : membersBelow(this.files, this.root);
  }

  /** Whether this is what people call the project: its folder's name or its package's, in any case. */
  isNamed(name: string): boolean {
    const own = [basename(this.root ?? ''), basename(this.manifest?.name?.text ?? '')];
    const key = (text: string): string => text.toLowerCase().replace(/[-_.]/g, '');
    return name !== '' && own.some((each) => key(each) === key(name));
  }
}
