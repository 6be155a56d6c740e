/** The entries of a directory tree. Only the topmost missing one is a claim: what lies below it went with it. */
import { dirname, join } from '../../../core/paths';
import { HOME } from '../../upstream/names';
import type { Claim } from '../claim';
import { isPastOrFuture } from '../page/hedges';
import type { Fence, Page } from '../page/page';
import { isFileOrFolder, treesIn, type TreeEntry } from '../page/trees';
import { isAnchored, pathVerdict } from '../repository/paths';
import type { Repository } from '../repository/repository';
import type { Listing, Vanished } from './kind';
import { existingIn, isSample, MIN_EXISTING, placeOfTree } from './treePlace';

class TreeListing implements Listing {
  readonly claims: Claim[] = [];
  readonly vanished: Vanished[] = [];
  readonly doubtful: Claim[] = [];

  constructor(
    private readonly path: string,
    private readonly repository: Repository,
    private readonly root: string,
  ) {}

  addFence(fence: Fence): void {
    const { repository, root } = this;
    const trees = treesIn(fence).filter(({ base }) => !base.isDisowned && !isPastOrFuture(fence));
    // Several folders drawn one after another are the top-level entries of one tree.
    const bases = new Set(trees.map(({ base }) => base).filter(({ names }) => isFileOrFolder(names[0]?.value ?? '')));
    const isForest = existingIn(repository, [...bases], root) >= MIN_EXISTING;
    for (const [index, tree] of trees.entries()) {
      const folder = placeOfTree(repository, fence, tree, index === 0);
      if (folder !== undefined) this.#addTopLevel(tree.base.children, folder);
      else if (isSample(fence) || !bases.has(tree.base)) continue;
      else if (isForest) this.#addTopLevel([tree.base], root);
      else this.#addBase(tree.base);
    }
  }

  /** The base of a tree that lies nowhere may be a folder that is gone. */
  #addBase({ names, children }: TreeEntry): void {
    for (const { value, span } of children.length > 0 ? names : []) {
      const verdict = pathVerdict(this.repository, value);
      const list = isAnchored(this.repository, value) ? this.claims : this.doubtful;
      if (verdict?.status === 'stale') list.push({ kind: 'path', path: this.path, span, value, ...verdict });
    }
  }

  #addTopLevel(entries: readonly TreeEntry[], folder: string): void {
    const first = this.claims.length;
    for (const entry of entries) this.#add(entry, folder);
    for (const { status, from, value } of this.claims.slice(first)) {
      if (status === 'stale' && from === folder) this.vanished.push({ from, name: value.replace(/^\.\/|\/$/g, '') });
    }
  }

  #add({ names, children, isDisowned, afterLast }: TreeEntry, from: string): void {
    const { repository, path } = this;
    // In `a/x.js / y.js` the second name may lie beside the first.
    const beside = names.slice(0, 1).map(({ value }) => dirname(join(from, value)));
    const below = (afterLast?.names ?? []).map(({ value }) => join(from, value));
    for (const { value, span } of names) {
      // In a workspace, `.devcodex` lies above the project.
      const folders = value.startsWith(HOME) ? [from, repository.target.home] : [from];
      const verdict = pathVerdict(repository, value, folders, () => [...beside, ...below]);
      // A plain word above entries that lie beside it is a caption for them, and no folder.
      const isCaption =
        verdict?.status === 'stale' && !/[./]/.test(value) && existingIn(repository, children, from) > 0;
      if (verdict && !isDisowned && !isCaption) {
        this.claims.push({ kind: 'path', path, span, value, from, form: 'tree-entry', ...verdict });
      }
      const found = verdict?.sources[0]?.path;
      if (found === undefined || names.length > 1 || repository.files.kind(found) !== 'directory') continue;
      for (const entry of children) this.#add(entry, found);
    }
  }
}

export function treeListing({ path, fences }: Page, repository: Repository): Listing {
  if (repository.root === undefined) return { claims: [], vanished: [], doubtful: [] };
  const listing = new TreeListing(path, repository, repository.root);
  for (const fence of fences) listing.addFence(fence);
  return listing;
}
