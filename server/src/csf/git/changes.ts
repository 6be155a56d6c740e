import { Refusal, WrongCall } from '../../core/errors';
import type { StagedFiles } from '../../core/family';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { canonical, child, compareStrings, dirname, isInside, join } from '../../core/paths';
import { INERT_DIFF, Repository, repositoryOf } from '../../core/repository';
import { withStoredVersions } from './layeredDisk';
import { StoredSnapshot, type Snapshot } from './snapshot';

/** Two states of a repository, and the files that differ. A rename is a deletion and an addition. */
export interface Changes {
  readonly repository: Repository;
  readonly before: StoredSnapshot;
  /** The commit of `before`. */
  readonly base: string;
  /** The commits that an unfinished merge or cherry-pick brings in. What they changed is not the finisher's work. */
  readonly incoming: readonly Pick<Changes, 'before' | 'base'>[];
  readonly after: Snapshot;
  readonly paths: readonly string[];
  /** The files whose unsaved text only the editor has. They count as changed, whatever `after` holds. */
  readonly unseen?: ReadonlySet<string>;
}

export interface Comparison {
  readonly staged?: boolean;
  readonly since?: string;
  /** Files with unsaved text in an editor, of which git knows nothing. */
  readonly unsaved?: readonly string[];
}

export function noCommit(place: string): WrongCall {
  return new WrongCall(
    t(
      `There is no git commit to compare ${place} with. Commit the files first.`,
      `${place} 还没有可供比较的 git 提交。请先提交文件。`,
    ),
  );
}

/** Turns a git failure in `work` into a wrong call: nothing was compared, and exit 1 would read as a finding. */
export async function askingGit<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof Refusal && error.code === 'git-failed' ? new WrongCall(error.text) : error;
  }
}

export function repositoryAround(files: Files, path: string): Repository {
  const top = repositoryOf(files, files.kind(path) === 'directory' ? path : dirname(path));
  if (top === undefined) throw noCommit(path);
  return new Repository(top);
}

/** The commit at which HEAD forked from `since`. Later commits on that other branch are not checked. */
function forkPoint(repository: Repository, since: string, head: string): string {
  const commit = repository.resolve(since);
  const point = commit && repository.answer(['merge-base', commit, head]);
  if (point) return point;
  if (repository.answer(['rev-parse', '--is-shallow-repository']) === 'true') {
    throw new WrongCall(
      t(
        `This clone is shallow, and does not reach back to where HEAD left "${since}". Fetch the whole history; in GitHub Actions, with "fetch-depth: 0".`,
        `这是浅克隆，其历史到不了 HEAD 与“${since}”的分叉点。请取回完整的历史；在 GitHub Actions 中请设置“fetch-depth: 0”。`,
      ),
    ).withFlags('git fetch --unshallow');
  }
  throw new WrongCall(
    commit === undefined
      ? t(`A commit is needed to start from, and "${since}" names none.`, `需要一个提交作为起点，而“${since}”不是。`)
      : t(`"${since}" shares no history with HEAD.`, `“${since}”与 HEAD 没有共同的历史。`),
  );
}

function incomingCommits(repository: Repository, files: Files): string[] {
  const gitFolder = canonical(repository.answer(['rev-parse', '--absolute-git-dir']));
  // Git may leave REBASE_HEAD behind when the rebase has ended.
  const isRebasing = ['rebase-merge', 'rebase-apply'].some((name) => files.kind(child(gitFolder, name)));
  return ['MERGE_HEAD', 'CHERRY_PICK_HEAD', ...(isRebasing ? ['REBASE_HEAD'] : [])].flatMap(
    (name) => files.read(child(gitFolder, name))?.text.match(/^[0-9a-f]{40,64}/gm) ?? [],
  );
}

function differing(repository: Repository, versions: readonly string[]): string[] {
  return repository
    .list([...repository.withoutFilters(), 'diff', '-z', '--name-only', ...INERT_DIFF, ...versions, '--'])
    .map((name) => join(repository.top, name));
}

/** The untracked files. Git also lists a nested worktree, which is left out as another copy of the project. */
function untracked(repository: Repository, files: Files): string[] {
  return repository
    .list(['ls-files', '-z', '--others', '--exclude-standard'])
    .filter((name) => !name.endsWith('/') || files.kind(join(repository.top, name, '.git')) !== 'file')
    .map((name) => join(repository.top, name));
}

/** The changes from HEAD to the working tree; with `staged`, to the index; with `since`, from that commit to HEAD. */
export function changesIn(repository: Repository, working: Files, comparison: Comparison = {}): Changes {
  const { staged, since, unsaved = [] } = comparison;
  const head = repository.resolve('HEAD');
  if (head === undefined) throw noCommit(repository.top);
  const versionAt = (base: string): Pick<Changes, 'before' | 'base'> => ({
    base,
    before: new StoredSnapshot(repository, base, working),
  });
  if (since !== undefined) {
    const base = forkPoint(repository, since, head);
    const after = new StoredSnapshot(repository, head, working);
    return { repository, ...versionAt(base), incoming: [], after, paths: differing(repository, [base, head]) };
  }
  const common = { repository, ...versionAt(head), incoming: incomingCommits(repository, working).map(versionAt) };
  if (staged) {
    const after = new StoredSnapshot(repository, undefined, working);
    return { ...common, after, paths: differing(repository, ['--cached', head]) };
  }
  const typedIn = unsaved.filter((path) => isInside(path, repository.top));
  const ignored = repository.ignored(typedIn);
  const paths = new Set([
    ...differing(repository, [head]),
    ...untracked(repository, working),
    ...typedIn.filter((path) => !ignored.has(path)),
  ]);
  const unseen = new Set(typedIn.filter((path) => working.read(path)?.text === working.readSaved(path)?.text));
  return { ...common, after: { files: working, preload: () => {} }, paths: [...paths].sort(compareStrings), unseen };
}

/**
 * The files as the next commit would have them. Ignored ones stay visible, because a committed file may rightly refer
 * to a package or to raw material that git does not hold.
 */
export function stagedFiles(working: Files, folder: string): Promise<StagedFiles> {
  return askingGit(() => {
    const repository = repositoryAround(working, folder);
    const index = new StoredSnapshot(repository, undefined, working);
    const unstaged = [...differing(repository, []), ...untracked(repository, working)];
    return {
      files: withStoredVersions(working, index, unstaged),
      isLeftOut: (path) => isInside(path, repository.top) && !index.has(path),
    };
  });
}
