/** Merges an override with the system file, by lines. Nothing is written here. */
import { Refusal } from '../../core/errors';
import { cannotRead } from '../../core/files/diskWriter';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { basename, dirname, relative } from '../../core/paths';
import { Repository, repositoryOf } from '../../core/repository';
import { mergeLines } from '../../core/text/mergeLines';
import { TextFile } from '../../core/text/textFile';
import { changedSide, hasDigest, keptBaseOf, syncRecordOf, type Override, type Sides } from './base';

const MARKER = /^(?:<{7}|={7}|>{7})(?: |$)/;

export interface Merge extends Sides {
  /** The result, with markers around each conflict. */
  readonly text: string;
  readonly conflicts: number;
}

function textAt(files: Files, path: string): string {
  const failure = files.failure(path);
  if (failure) throw cannotRead(path, failure);
  const file = files.read(path);
  if (file) return file.text;
  throw new Refusal('file-missing', t(`${basename(path)} does not exist.`, `${basename(path)} 不存在。`));
}

/** The version of a file in git's history that has this digest. Without git or a history there is none. */
function versionInHistory(files: Files, path: string, digest: string): string | undefined {
  const top = repositoryOf(files, dirname(path));
  if (top === undefined) return undefined;
  const repository = new Repository(top);
  try {
    const options = [
      '--all',
      '--follow',
      '--format=',
      '--raw',
      '--no-abbrev',
      '--no-ext-diff',
      '--no-textconv',
      '--no-color',
    ];
    const log = repository.run(['log', ...options, '--', relative(top, path)]).toString();
    // Both sides of each change are tried, since a version made by a merge shows only as the next change's old side.
    const ids = [...log.matchAll(/^:\d+ \d+ (\w+) (\w+) /gm)].flatMap(([, before = '', after = '']) => [after, before]);
    for (const id of new Set(ids.filter((each) => /[^0]/.test(each)))) {
      const version = new TextFile(path, new TextDecoder().decode(repository.run(['cat-file', 'blob', id])));
      if (hasDigest(version, digest)) return version.text;
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return undefined;
}

function baseOf(files: Files, override: Override, systemPath: string): string {
  const kept = keptBaseOf(files, override);
  if (kept !== undefined) return kept;
  const digest = syncRecordOf(files, override)?.upstreamHash;
  // The system file is the base if it has not changed, and the override is if it has not been edited.
  const inView = [systemPath, override.path]
    .map((path) => files.read(path))
    .find((file) => file && hasDigest(file, digest));
  const found = inView?.text ?? (digest === undefined ? undefined : versionInHistory(files, systemPath, digest));
  if (found !== undefined) return found;
  throw new Refusal(
    'base-unknown',
    t(
      `Nothing was changed: the system text that "${override.key}" started from is not known. No copy was kept, and git's history has none that NeuroBook noted. Give the earlier system file as the base.`,
      `未做任何改动：无法得知“${override.key}”最初基于哪个系统版本。没有保留副本，git 历史中也没有 NeuroBook 记录的那个版本。请指定旧的系统文件作为基准。`,
    ),
  ).withFlags('--base FILE');
}

/** Merges an override with its system file. `basePath` is a file that the user gave as the base. */
export function mergeOverride(
  files: Files,
  override: Override,
  systemPath: string,
  basePath: string | undefined,
): Merge {
  const own = textAt(files, override.path);
  const system = textAt(files, systemPath);
  if (own === system) return { own, system, text: own, conflicts: 0 };
  const base = basePath === undefined ? baseOf(files, override, systemPath) : textAt(files, basePath);
  return { own, system, ...mergeLines({ base, ours: own, theirs: system }) };
}

function outdatedMerge(name: string, side: keyof Sides): Refusal {
  const { en, zh } = side === 'own' ? t('the override', '覆盖文件') : t('the builtin', '内置版本');
  return new Refusal(
    'outdated',
    t(
      `Nothing was changed: ${en} has changed since ${name} was written, and that change would be lost. Update again; your ${name} is kept as a backup.`,
      `未做任何改动：写出 ${name} 之后${zh}又有改动，采用它会丢失这些改动。请重新更新，现有的 ${name} 会保留为备份。`,
    ),
  );
}

/** The text that the user left in `FILE.merge`, as the result of a merge. */
export function settledMerge(files: Files, override: Override, systemPath: string): Merge {
  const path = mergeFileOf(override.path);
  const text = textAt(files, path);
  const sides = { own: textAt(files, override.path), system: textAt(files, systemPath) };
  const side = changedSide(files, override, sides);
  if (side) throw outdatedMerge(basename(path), side);
  if (text.trim() === '') {
    const name = basename(path);
    throw new Refusal('unsettled', t(`Nothing was changed: ${name} is empty.`, `未做任何改动：${name} 是空文件。`));
  }
  // A line that either side already had is no conflict marker: a prompt may underline a heading with `=======`.
  const ownLines = new Set(`${sides.own}\n${sides.system}`.split('\n'));
  const line = text.split('\n').findIndex((each) => MARKER.test(each) && !ownLines.has(each)) + 1;
  if (line > 0) {
    throw new Refusal(
      'unsettled',
      t(
        `Nothing was changed: ${basename(path)} still has a conflict on line ${line}.`,
        `未做任何改动：${basename(path)} 第 ${line} 行仍有冲突。`,
      ),
      { line },
    );
  }
  return { ...sides, text, conflicts: 0 };
}

export function mergeFileOf(overridePath: string): string {
  return `${overridePath}.merge`;
}
