import type { Location } from '../../core/features';
import type { Files } from '../../core/files/files';
import { child, join } from '../../core/paths';
import { projectRootOf, type Target } from '../model/layout/target';
import { UNVERIFIABLE, type Verdict } from './claim';
import { devcodexPackage, isDevcodex, packageIn, packagesBelow, pluginBeside, type Manifest } from './packages';
import { compareVersions, firstVersion } from './versions';

function versionPlace({ path, version }: Manifest): Location {
  return { path, span: version?.span };
}

function versionVerdict(claimed: string, authority: Manifest | undefined): Verdict {
  const actual = firstVersion(authority?.version?.text ?? '')?.value;
  if (!authority || actual === undefined) return UNVERIFIABLE;
  return {
    status: compareVersions(claimed, actual) === 0 ? 'aligned' : 'stale',
    sources: [versionPlace(authority)],
    actual,
  };
}

/** Answers for the code that a target describes. */
export class Repository {
  /** Undefined when the target describes no code, or its folder is gone. */
  readonly #root: string | undefined;
  readonly #package: Manifest | undefined;
  readonly #plugin: Manifest | undefined;

  constructor(
    private readonly files: Files,
    private readonly target: Target,
  ) {
    const root = projectRootOf(files, target);
    if (root === undefined || files.kind(root) !== 'directory') return;
    this.#root = root;
    this.#package = packageIn(files, root);
    this.#plugin = pluginBeside(files, root);
  }

  get isDevcodex(): boolean {
    return isDevcodex(this.#package);
  }

  /** `package.json` and `plugin.json`, while their versions differ. */
  get split(): { readonly manifest: Manifest; readonly plugin: Manifest } | undefined {
    const manifest = this.#package;
    const plugin = this.#plugin;
    return manifest?.version && plugin && manifest.version.text !== plugin.version?.text
      ? { manifest, plugin }
      : undefined;
  }

  ownVersion(claimed: string): Verdict {
    const { split } = this;
    if (split) return { status: 'unverifiable', sources: [split.manifest, split.plugin].map(versionPlace) };
    const verdict = versionVerdict(claimed, this.#package);
    const plugin = this.#plugin;
    return plugin && verdict.actual ? { ...verdict, sources: [...verdict.sources, versionPlace(plugin)] } : verdict;
  }

  devcodexVersion(claimed: string): Verdict {
    return versionVerdict(claimed, devcodexPackage(this.files, this.target));
  }

  script(name: string): Verdict {
    const own = this.#package;
    const searched = own?.scripts.has(name) ? [own] : this.#packages;
    const holder = searched.find(({ scripts }) => scripts.has(name));
    const script = holder?.scripts.get(name);
    if (holder && script)
      return { status: 'aligned', sources: [{ path: holder.path, span: script.span }], actual: script.command };
    if (searched.length === 0 || searched.some(({ isSound }) => !isSound)) return UNVERIFIABLE;
    return { status: 'stale', sources: searched.map(({ path }) => ({ path })) };
  }

  scriptNames(): string[] {
    return [...new Set(this.#packages.flatMap(({ scripts }) => [...scripts.keys()]))];
  }

  path(written: string): Verdict {
    const root = this.#root;
    if (root === undefined) return UNVERIFIABLE;
    const { home, activeRoot, own } = this.target;
    const path = [root, home, activeRoot, own.folder]
      .map((folder) => join(folder, written))
      .find((each) => this.files.kind(each));
    return path === undefined ? { status: 'stale', sources: [] } : { status: 'aligned', sources: [{ path }] };
  }

  /** Whether the project root holds a file or folder of this name. */
  holds(name: string, kind: 'file' | 'directory'): boolean {
    const root = this.#root;
    return root !== undefined && name !== '..' && this.files.kind(child(root, name)) === kind;
  }

  /** A getter, because most claims are settled without searching the subfolders. */
  get #packages(): readonly Manifest[] {
    const root = this.#root;
    return root === undefined ? [] : packagesBelow(this.files, root);
  }
}
