/**
 * The only place that starts git. A repository's configuration can name programs, and checking must run none of them,
 * so each such setting is turned off here. Callers name commits only by object id, and paths only after `--`.
 */
import { messageOf, Refusal } from './errors';
import { query, type Files } from './files/files';
import { findOnPath } from './findOnPath';
import { t } from './language';
import { timeLeftMs } from './runtime/deadline';
import { child, dirname, join, relative } from './paths';
import { childProcess } from './runtime/libraries';

const TIME_LIMIT_MS = 60_000;
const MAX_OUTPUT_BYTES = 512 * 1024 * 1024;

const CONFIGURATION = [
  'core.fsmonitor=',
  'core.hooksPath=/dev/null',
  'log.showSignature=false',
  'log.follow=false',
  'log.diffMerges=separate',
  'diff.autoRefreshIndex=true',
];
/** Forbids fetching: a partial clone would fetch a missing object through any transport or helper that it names. */
const ENVIRONMENT = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none', GIT_OPTIONAL_LOCKS: '0' };

/** Flags for every git command that diffs. Submodules are not entered, as their own configuration would apply. */
export const INERT_DIFF = ['--no-ext-diff', '--no-textconv', '--no-renames', '--no-color', '--ignore-submodules=dirty'];

/** The top level of the repository that holds a folder. */
export const repositoryOf: (files: Files, folder: string) => string | undefined = query((files, folder) => {
  if (files.kind(child(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(files, dirname(folder));
});

function gitFailed(cause: string): Refusal {
  return new Refusal('git-failed', t(`git could not answer: ${cause}`, `git 未能给出结果：${cause}`));
}

export class Repository {
  constructor(readonly top: string) {}

  /** Runs git and returns its output. Throws `git-failed` unless it exits with 0 or `accept`. */
  run(words: readonly string[], { input, accept = 0 }: { input?: string; accept?: number } = {}): Buffer {
    const git = findOnPath(process.platform === 'win32' ? 'git.exe' : 'git');
    if (git === undefined) throw new Refusal('git-failed', t('git is not on the PATH.', 'PATH 中找不到 git。'));
    const options = ['--no-pager', '--literal-pathspecs', ...CONFIGURATION.flatMap((pair) => ['-c', pair])];
    const { status, stdout, stderr, error } = childProcess.spawnSync(git, [...options, ...words], {
      cwd: this.top,
      env: { ...process.env, ...ENVIRONMENT, AGENT_CONTRACTS_EMPTY: '' },
      input,
      timeout: Math.min(TIME_LIMIT_MS, timeLeftMs()),
      maxBuffer: MAX_OUTPUT_BYTES,
      windowsHide: true,
    });
    if (error) throw gitFailed(messageOf(error));
    if (status !== 0 && status !== accept) throw gitFailed(stderr.toString().trim().split('\n', 1)[0] ?? '');
    return stdout;
  }

  /** Runs a git command that has `-z`, and returns the items that it lists. */
  list(words: readonly string[], accept?: number): string[] {
    return this.run(words, { accept }).toString().split('\0').slice(0, -1);
  }

  /** Runs git and returns the one line that it prints. Empty on exit status 1, which is git's "there is none". */
  answer(words: readonly string[]): string {
    return this.run(words, { accept: 1 }).toString().trim();
  }

  /** The files among `paths` that git ignores and does not track. */
  ignored(paths: readonly string[]): Set<string> {
    if (paths.length === 0) return new Set();
    const names = paths.map((path) => relative(this.top, path));
    const found = this.list(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--', ...names]);
    return new Set(found.map((name) => join(this.top, name)));
  }

  /** The object id of the commit that a name stands for. */
  resolve(name: string): string | undefined {
    if (name.startsWith('-') || name.includes('\0')) return undefined;
    const id = this.answer(['rev-parse', '--verify', '--quiet', `${name}^{commit}`]);
    return /^[0-9a-f]+$/.test(id) ? id : undefined;
  }

  /** The options that turn every content filter off. Put them first in a command that reads the working tree. */
  withoutFilters(): string[] {
    const keys = this.list(['config', '-z', '--name-only', '--get-regexp', '^filter\\.'], 1);
    // A name that is not UTF-8 could not be passed back to git, and its filter would stay on.
    const garbled = keys.find((key) => key.includes('\uFFFD'));
    if (garbled !== undefined) throw gitFailed(garbled);
    // `-c` ends the key at the first `=`, and a filter's name may hold one.
    return keys.flatMap((key) =>
      key.includes('=') ? [`--config-env=${key}=AGENT_CONTRACTS_EMPTY`] : ['-c', `${key}=`],
    );
  }
}
