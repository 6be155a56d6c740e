/** Resolves a command's paths, keys and project to files, with the refusals that all profile commands share. */
import { Type } from '@sinclair/typebox';
import { Refusal } from '../../core/errors';
import type { Files } from '../../core/files/files';
import { compose, listOf, t } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import type { OperationContext, Parameter } from '../../core/operation';
import { canonical, compareStrings, relative, upwardsFrom } from '../../core/paths';
import { profilesByKey } from './catalog';
import {
  installationIn,
  installationOf,
  isProfileName,
  placeOf,
  rootOf,
  type Installation,
  type ProfileSource,
} from './roots';
import { isProfileFile, summaryOf, type ProfileSummary } from './summary';

type Scope = Pick<OperationContext, 'cwd' | 'files' | 'discover'>;

/** The input of a command that takes any number of profiles. */
export const TARGETS_INPUT = {
  targets: Type.Optional(Type.Array(Type.String())),
  all: Type.Optional(Type.Boolean()),
  system: Type.Optional(Type.Boolean()),
};

export const TARGETS_PARAMETERS: Readonly<Record<keyof typeof TARGETS_INPUT, Parameter>> = {
  targets: {
    description: t('profile files or keys; none means every profile', 'Profile 文件或 key；不填表示全部 Profile'),
    positional: true,
    value: 'TARGET',
    isPath: true,
  },
  all: { description: t('every profile', '全部 Profile') },
  system: { description: t("a key means only the system's file", 'key 只匹配系统目录中的文件') },
};

/** The profile files at or below the working folder. */
async function profilePaths({ cwd, files, discover }: Scope): Promise<string[]> {
  return (await discover(cwd)).filter((path) => isProfileFile(files, path));
}

/**
 * The installation that the working folder belongs to: its own, else one that lies below it, else one above it. Where
 * there is none, the one that it would have.
 */
export function installationAround(files: Files, cwd: string, paths: readonly string[]): Installation {
  const hasUserRoot = ({ userRoot }: Installation): boolean => files.kind(userRoot) === 'directory';
  const own = [installationOf(files, cwd), installationIn(files, cwd)].find(hasUserRoot);
  if (own) return own;
  const below = paths.filter((path) => rootOf(path) !== undefined).map((path) => placeOf(files, path));
  return (
    below.find(({ source }) => source === 'user') ??
    below[0] ??
    [...upwardsFrom(cwd)].map((folder) => installationOf(files, folder)).find(hasUserRoot) ??
    installationIn(files, cwd)
  );
}

export async function workingInstallation(scope: Scope): Promise<Installation> {
  return installationAround(scope.files, scope.cwd, await profilePaths(scope));
}

/** The files of one source, by key. A root outside the working folder only adds the keys that are not found inside. */
function keysOf(source: ProfileSource, scope: Scope, paths: string[]): Map<string, ProfileSummary[]> {
  const { files, cwd } = scope;
  const byKey = new Map<string, ProfileSummary[]>();
  for (const path of paths.filter((each) => placeOf(files, each).source === source)) {
    const summary = summaryOf(files, path);
    byKey.set(summary.key, [...(byKey.get(summary.key) ?? []), summary]);
  }
  if (source === 'loose') return byKey;
  const { userRoot, systemRoot } = installationAround(files, cwd, paths);
  for (const [key, found] of profilesByKey(files, source === 'user' ? userRoot : systemRoot)) {
    // A project of this workspace may have a profile of the same key, but only its path can name that profile.
    const isOfThisWorkspace = byKey.get(key)?.every(({ path }) => placeOf(files, path).userRoot === userRoot);
    if (!byKey.has(key) || (source === 'user' && isOfThisWorkspace)) byKey.set(key, [...found]);
  }
  return byKey;
}

function ambiguous(key: string, found: readonly ProfileSummary[], cwd: string): Refusal {
  const names = listOf(found.map(({ path }) => relative(cwd, path)));
  return new Refusal(
    'ambiguous-target',
    t(
      `Several files have the key "${key}": ${names.en}. Name one by its path.`,
      `有多个文件的 key 都是“${key}”：${names.zh}。请用路径指定其中一个。`,
    ),
  );
}

function notFound(target: string, isSystemOnly: boolean, keys: readonly string[]): Refusal {
  const found = isProfileName(target)
    ? t(
        `${target} is no profile file: it must exist, and lie under .nbook/agent/profiles or import from nbook/.`,
        `${target} 不是 Profile 文件：文件必须存在，并且位于 .nbook/agent/profiles 下或从 nbook/ 导入。`,
      )
    : t(
        `No ${isSystemOnly ? 'system ' : ''}profile has the key "${target}". "profile status" lists the keys.`,
        `没有 key 为“${target}”的${isSystemOnly ? '系统' : ''} Profile。可用 profile status 列出全部 key。`,
      );
  const suggestion = didYouMean(nearest(target, keys));
  return new Refusal(
    'profile-not-found',
    compose((say) => say(found) + say(suggestion)),
  );
}

/** Finds a target by its path, else by its key in the first source that has it. Otherwise returns the known keys. */
export async function findTarget(
  target: string,
  sources: readonly ProfileSource[],
  scope: Scope,
): Promise<{ readonly path?: string; readonly keys: readonly string[] }> {
  const { files, cwd } = scope;
  const path = canonical(target, cwd);
  if (files.kind(path) === 'file' && isProfileFile(files, path)) return { path, keys: [] };
  const paths = await profilePaths(scope);
  let keys: string[] = [];
  for (const source of sources) {
    const byKey = keysOf(source, scope, paths);
    const found = byKey.get(target);
    if (found && found.length > 1) throw ambiguous(target, found, cwd);
    if (found) return { path: found[0]?.path, keys: [] };
    keys = keys.concat([...byKey.keys()]);
  }
  return { keys };
}

/** The path of one TARGET. No file is parsed when it is the path of a file under a root. */
export async function resolveTarget(
  target: string,
  { system = false }: { system?: boolean },
  scope: Scope,
): Promise<string> {
  const { path, keys } = await findTarget(target, system ? ['system'] : ['user', 'system', 'loose'], scope);
  if (path === undefined) throw notFound(target, system, keys);
  return path;
}

/** The paths of the targets, or of all profiles without any. Each comes once, sorted by its relative name. */
export async function resolveTargets(
  { targets = [], all, system }: { targets?: readonly string[]; all?: boolean; system?: boolean },
  scope: Scope,
): Promise<string[]> {
  const { files, cwd } = scope;
  const paths = new Set<string>();
  for (const target of targets) paths.add(await resolveTarget(target, { system }, scope));
  for (const path of all || targets.length === 0 ? await profilePaths(scope) : []) {
    if (!system || placeOf(files, path).source === 'system') paths.add(path);
  }
  return [...paths].sort((a, b) => compareStrings(relative(cwd, a), relative(cwd, b)));
}

/** The folders of the workspace that can be a project. */
export function projectNames(files: Files, { workspace }: Installation): string[] {
  return files.list(workspace).flatMap(({ name, kind }) => (kind === 'directory' && !name.startsWith('.') ? name : []));
}

/** The name of the project that `--project NAME` or `--project workspace/NAME` means. */
export function resolveProject(files: Files, installation: Installation, written: string): string {
  const name = written.replaceAll('\\', '/').replace(/^(?:\.\/)?(?:workspace\/(?=.))?|\/$/g, '');
  const names = projectNames(files, installation);
  if (names.includes(name)) return name;
  const found = t(
    `There is no project "${written}". A project is a folder in ${installation.workspace}.`,
    `找不到项目“${written}”。项目是 ${installation.workspace} 下的一个目录。`,
  );
  const suggestion = didYouMean(nearest(name, names));
  throw new Refusal(
    'project-not-found',
    compose((say) => say(found) + say(suggestion)),
  );
}
