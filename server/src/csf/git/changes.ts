import { WrongCall } from '../../core/errors';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { join } from '../../core/paths';
import { INERT_DIFF, type Repository } from '../../core/repository';
import { StoredSnapshot, type Snapshot } from './snapshot';

/** Two states of a repository, and the files that differ. A rename is a deletion and an addition. */
export interface Changes {
  readonly repository: Repository;
  /** The commit of `before`. */
  readonly base: string;
  readonly before: StoredSnapshot;
  readonly after: Snapshot;
  readonly paths: readonly string[];
}

export function noCommit(place: string): WrongCall {
  return new WrongCall(
    t(
      `--as compares with a git commit, and there is none for ${place}. Commit the files first.`,
      `--as 需要与 git 提交作比较，而 ${place} 还没有任何提交。请先提交文件。`,
    ),
  );
}

/** Where HEAD left REF, so that what happened on REF's own branch since is nobody's work here. */
function forkPoint(repository: Repository, since: string, head: string): string {
  const commit = repository.resolve(since);
  if (commit === undefined)
    throw new WrongCall(
      t(`--since needs a commit, and "${since}" names none.`, `--since 需要一个提交，而“${since}”不是。`),
    );
  return repository.run(['merge-base', commit, head], { accept: 1 }).toString().trim() || commit;
}

/** From HEAD to the working tree; with `staged`, to the index; with `since`, from that commit to HEAD. */
export function changesIn(
  repository: Repository,
  working: Files,
  { staged, since }: { readonly staged?: boolean; readonly since?: string },
): Changes {
  const head = repository.resolve('HEAD');
  if (head === undefined) throw noCommit(repository.top);
  const base = since === undefined ? head : forkPoint(repository, since, head);
  const isWorkingTree = !staged && since === undefined;
  const versions = isWorkingTree ? [base] : staged ? ['--cached', base] : [base, head];
  const names = [
    ...repository.list([...repository.withoutFilters(), 'diff', '-z', '--name-only', ...INERT_DIFF, ...versions, '--']),
    ...(isWorkingTree ? repository.list(['ls-files', '-z', '--others', '--exclude-standard']) : []),
  ];
  return {
    repository,
    base,
    before: new StoredSnapshot(repository, base, working),
    after: isWorkingTree
      ? { files: working, preload: () => {} }
      : new StoredSnapshot(repository, staged ? undefined : head, working),
    paths: [...new Set(names)].map((name) => join(repository.top, name)),
  };
}
