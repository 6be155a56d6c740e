/** Determines which project a command is about. A project is never guessed. */
import { Refusal } from '../../../core/errors';
import type { Files } from '../../../core/files/files';
import { listOf, t, type Text } from '../../../core/language';
import { didYouMean, nearest } from '../../../core/nearest';
import { basename, child, isInside, join, relative, upwardsFrom } from '../../../core/paths';
import { HOME, isReservedSegment, isWellFormedNamespace, PROFILE } from '../../upstream/names';
import { markerPath, markerStateIn, workspaceRootOf } from './marker';
import { asksForWorkspace, isExemptionWord, mentionedProjects } from './mentions';
import { knownProjects, subfolders } from './projects';
import { baseTarget, defaultTarget, projectRootOf, projectTarget, type Target } from './target';

/** What can be chosen from a working directory. */
export interface Choices {
  /** The known projects, sorted by name. */
  readonly projects: readonly Target[];
  /** Workspace scope. The default layout has none. */
  readonly scope: Target | undefined;
}

export function choicesAt(files: Files, cwd: string): Choices {
  const root = workspaceRootOf(files, cwd);
  if (root !== undefined) {
    return { projects: knownProjects(files, root).map((name) => projectTarget(root, name)), scope: baseTarget(root) };
  }
  const hasProfile = (folder: string): boolean =>
    files.kind(join(folder, HOME, PROFILE)) === 'directory' && workspaceRootOf(files, folder) === undefined;
  const enclosing = [...upwardsFrom(cwd)].find(hasProfile);
  const below = (): string[] => subfolders(files, cwd).map(({ name }) => child(cwd, name));
  const homes = enclosing === undefined ? below().filter(hasProfile) : [enclosing];
  return { projects: homes.map(defaultTarget), scope: undefined };
}

const MAX_NAMES_SHOWN = 20;

function refusal(code: string, reason: Text, choices: readonly Target[]): Refusal {
  const candidates = choices.map(({ name }) => name);
  const list = listOf(candidates, MAX_NAMES_SHOWN);
  const text = t(`${reason.en} Name one: ${list.en}.`, `${reason.zh}请指定其中之一：${list.zh}。`);
  if (candidates.length === 0) return new Refusal(code, reason, { candidates });
  return new Refusal(code, text, { candidates }).withFlags('--project NAME');
}

function theOnly(matches: readonly Target[], several: Text): Target | undefined {
  if (matches.length > 1) throw refusal('PROFILE_TARGET_AMBIGUOUS', several, matches);
  return matches[0];
}

function named(name: string, { projects, scope }: Choices): Target {
  const found =
    projects.find((project) => project.name === name) ??
    theOnly(
      projects.filter((project) => basename(project.name).toLowerCase() === name.toLowerCase()),
      t(`Several projects are called "${name}".`, `有多个项目名为“${name}”。`),
    ) ??
    (isExemptionWord(name) ? scope : undefined);
  if (found) return found;
  if (!isWellFormedNamespace(name) || isReservedSegment(name.split('/')[0] ?? '', 0)) {
    const reason = t(
      `"${name}" is no project name: it is reserved, or is not made of letters, digits and _ . - joined by /.`,
      `“${name}”不是合法的项目名：它是保留名，或不是由字母、数字和 _ . - 以 / 连接而成。`,
    );
    throw refusal('PROJECT_NAMESPACE_INVALID', reason, projects);
  }
  const hint = didYouMean(
    nearest(
      name,
      projects.map((project) => project.name),
    ),
  );
  const reason = t(`There is no project "${name}".${hint.en}`, `没有名为“${name}”的项目。${hint.zh}`);
  throw refusal('PROFILE_TARGET_NOT_FOUND', reason, projects);
}

function prompted(prompt: string, { projects, scope }: Choices): Target | undefined {
  const mentioned = new Set(
    mentionedProjects(
      prompt,
      projects.map(({ name }) => name),
    ),
  );
  return (
    theOnly(
      projects.filter(({ name }) => mentioned.has(name)),
      t('The prompt mentions several projects.', '提示词提到了多个项目。'),
    ) ?? (asksForWorkspace(prompt) ? scope : undefined)
  );
}

/** The innermost project whose root, or namespace folder, holds a path. */
export function projectHolding(files: Files, { projects }: Choices, path: string): Target | undefined {
  // A name sorts after the names that it extends, so the last match is the innermost.
  return projects.findLast((project) =>
    [projectRootOf(files, project), project.activeRoot].some((root) => root !== undefined && isInside(path, root)),
  );
}

function noProfile(files: Files, cwd: string): Refusal {
  const faulty = [...upwardsFrom(cwd)].find((folder) => markerStateIn(files, folder) === 'faulty');
  if (faulty === undefined) {
    const text = t(
      'There is no .devcodex/profile at or above this folder, nor in a subfolder. Create one first.',
      '当前目录、上级目录和直接子目录中都没有 .devcodex/profile。请先创建。',
    );
    return refusal('PROFILE_MISSING', text, []).withFlags('init devcodex');
  }
  const marker = relative(cwd, markerPath(faulty));
  const text = t(
    `${marker} is faulty, so no profile of the workspace is read. Mend it first.`,
    `${marker} 有误，因此不会读取工作区的任何 Profile。请先修正。`,
  );
  return new Refusal('PROFILE_MISSING', text, { candidates: [], file: marker });
}

export interface ProjectRequest {
  readonly project?: string;
  readonly prompt?: string;
}

/** The project that a request means; else it refuses with `candidates`. Only folder listings and markers are read. */
export function determineProject(files: Files, cwd: string, { project, prompt = '' }: ProjectRequest): Target {
  const choices = choicesAt(files, cwd);
  const { projects, scope } = choices;
  if (!scope && projects.length === 0) throw noProfile(files, cwd);
  const current = projectHolding(files, choices, cwd);
  if (project !== undefined) return project === '.' && current && !scope ? current : named(project, choices);
  const found = prompted(prompt, choices) ?? current ?? (projects.length === 0 ? scope : undefined);
  if (found) return found;
  const reason = t('This folder is in no project, and none is guessed.', '当前目录不属于任何项目，且不会猜测项目。');
  throw refusal('PROJECT_REQUIRED', reason, projects);
}
