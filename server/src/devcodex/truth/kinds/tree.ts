/** The entries of a directory tree. Only the topmost missing one is a claim: what lies below it went with it. */
import { dirname, join } from '../../../core/paths';
import type { Claim } from '../claim';
import { isPastOrFuture, saysExample } from '../page/hedges';
import type { Fence, Page } from '../page/page';
import { treesIn, type DrawnTree, type TreeEntry } from '../page/trees';
import { foldersAround, locate, pathVerdict, usualFolders } from '../repository/paths';
import type { Repository } from '../repository/repository';
import type { Listing, Vanished } from './kind';
import { isAnchored } from './pathSpan';

/** With fewer of its top-level entries in the project, a tree is a sketch, or another project's. */
const MIN_EXISTING = 2;
/** A base that stands for somebody else's project. */
const SAMPLE_BASE =
  /^[<[{]?(?:(?:my|your|user|target|new)[-_ ]?(?:app|project|[a-z]+\/)|example|sample|demo|示例|用户项目|你的|目标项目)/i;

class TreeJudge implements Listing {
  readonly claims: Claim[] = [];
  readonly vanished: Vanished[] = [];
  readonly doubtful: Claim[] = [];

  constructor(
    private readonly path: string,
    private readonly repository: Repository,
    private readonly root: string,
  ) {}

  judgeFence(fence: Fence): void {
    if (isPastOrFuture(fence)) return;
    const trees = treesIn(fence).filter(({ base }) => !base.isDisowned);
    const placed = trees.map((tree, index) => ({ tree, folder: this.#folderOf(tree, fence, index === 0) }));
    // Several folders drawn one after another are the top-level entries of one tree.
    const bases = trees.map(({ base }) => base).filter(({ names }) => names.some(({ value }) => value.endsWith('/')));
    const isForest = this.#existing(bases, this.root) >= MIN_EXISTING;
    for (const { tree, folder } of placed) {
      if (folder !== undefined) this.#judgeTop(tree.base.children, folder);
      else if (isForest ? bases.includes(tree.base) : this.#isMissingFolder(tree, fence))
        this.#judgeTop([tree.base], this.root);
      else this.#doubt(tree.base);
    }
  }

  #existing(entries: readonly TreeEntry[], folder: string): number {
    const { files } = this.repository;
    return entries.flatMap(({ names }) => names).filter(({ value }) => files.kind(join(folder, value))).length;
  }

  /** The folder that the base names: from one of the usual places, after the project's own name, or as a member's name. */
  #foldersNamed(name: string, around: readonly string[]): string[] {
    const { repository, root } = this;
    const [first = '', ...rest] = name.split('/');
    const folders = [
      ...[...usualFolders(repository), ...around].map((folder) => join(folder, name)),
      ...(repository.isNamed(first) ? [join(root, ...rest)] : []),
      ...repository.membersNamedIn(name).map(({ path }) => dirname(path)),
    ];
    return folders.filter((folder) => repository.files.kind(folder) === 'directory');
  }

  /** The folder in which most of a tree's top-level entries exist, if enough do. */
  #folderOf({ heading = '', base }: DrawnTree, fence: Fence, isFirst: boolean): string | undefined {
    const name = base.names[0]?.value;
    const around = foldersAround(this.repository, fence);
    const named = name === undefined ? [] : this.#foldersNamed(name, around);
    const isSample = SAMPLE_BASE.test(heading) || saysExample(fence.leadIn) || saysExample(fence.section.title);
    const mayBeRoot = isFirst && !isSample && !(name !== undefined && isAnchored(this.repository, name));
    const candidates = named.length > 0 || !mayBeRoot ? named : [...around, this.root];
    const counts = candidates.map((folder) => this.#existing(base.children, folder));
    const most = Math.max(0, ...counts);
    // Under a name that is not this project's, a few common entries such as `src/` prove nothing.
    const needed = name !== undefined && named.length === 0 ? base.children.length / 2 : 0;
    return most >= Math.max(MIN_EXISTING, needed) ? candidates[counts.indexOf(most)] : undefined;
  }

  /** Whether the base is a path below one of the project's folders, as `packages/old/` is, and is gone. */
  #isMissingFolder(
    {
      base: {
        names: [name],
        children,
      },
    }: DrawnTree,
    { leadIn, section }: Fence,
  ): boolean {
    if (!name || children.length === 0 || saysExample(leadIn) || saysExample(section.title)) return false;
    return (
      isAnchored(this.repository, name.value) &&
      !locate(this.repository.files, name.value, usualFolders(this.repository))
    );
  }

  #doubt({ names }: TreeEntry): void {
    for (const { value, span } of names) {
      const verdict = pathVerdict(this.repository, value);
      if (verdict?.status === 'stale') this.doubtful.push({ kind: 'path', path: this.path, span, value, ...verdict });
    }
  }

  #judgeTop(entries: readonly TreeEntry[], folder: string): void {
    const first = this.claims.length;
    for (const entry of entries) this.#judge(entry, folder, folder === this.root ? usualFolders(this.repository) : []);
    for (const { status, from, value } of this.claims.slice(first)) {
      if (status === 'stale' && from === folder) this.vanished.push({ from, name: value.replace(/^\.\/|\/$/g, '') });
    }
  }

  #judge({ names, children, isDisowned, afterLast }: TreeEntry, from: string, others: readonly string[] = []): void {
    const { repository, path } = this;
    // In `a/x.js / y.js` the second name may lie beside the first.
    const beside = names.slice(0, 1).map(({ value }) => dirname(join(from, value)));
    const below = (afterLast?.names ?? []).map(({ value }) => join(from, value));
    for (const { value, span } of names) {
      const verdict = pathVerdict(repository, value, [from, ...others], () => [...beside, ...below]);
      // A plain word above entries that lie beside it is a caption for them, and no folder.
      const isCaption = verdict?.status === 'stale' && !/[./]/.test(value) && this.#existing(children, from) > 0;
      if (verdict && !isDisowned && !isCaption)
        this.claims.push({ kind: 'path', path, span, value, from, form: 'tree-entry', ...verdict });
      const found = verdict?.sources[0]?.path;
      if (found === undefined || names.length > 1 || repository.files.kind(found) !== 'directory') continue;
      for (const entry of children) this.#judge(entry, found);
    }
  }
}

export function treeListing({ path, fences }: Page, repository: Repository): Listing {
  if (repository.root === undefined) return { claims: [], vanished: [], doubtful: [] };
  const judge = new TreeJudge(path, repository, repository.root);
  for (const fence of fences) judge.judgeFence(fence);
  return judge;
}
