import type { Files } from '../../../core/files/files';
import { t, type Text } from '../../../core/language';
import { basename, child, join } from '../../../core/paths';
import { BASE, HOME, PROFILE, WORKSPACE_SCOPE } from '../../upstream/names';
import { knownProjects } from './projects';

export type Layout = 'legacy-project-root' | 'workspace-namespace';

/** One profile folder. It need not exist. */
export interface Layer {
  /** `workspace` is the base. The only layer of the default layout is `project`. */
  readonly source: 'project' | 'workspace';
  readonly folder: string;
}

/** A profile as an agent gets it: a default-layout one, a project over the base, or the base alone. */
export interface Target {
  readonly layout: Layout;
  /** The project name. `__workspace__` for the base alone. */
  readonly name: string;
  /** The folder that holds `.devcodex`. */
  readonly home: string;
  readonly activeRoot: string;
  readonly own: Layer;
  /** What `own` is laid over. Absent in the default layout, and for the base itself. */
  readonly base: Layer | undefined;
}

export function targetLabel({ name }: Target): Text | string {
  return name === WORKSPACE_SCOPE ? t('Workspace base', '工作区 base') : name;
}

/** A target's layers, the base first, so that a later layer wins. */
export function layersOf({ own, base }: Target): Layer[] {
  return base ? [base, own] : [own];
}

export function defaultTarget(home: string): Target {
  const activeRoot = child(home, HOME);
  const own: Layer = { source: 'project', folder: child(activeRoot, PROFILE) };
  return { layout: 'legacy-project-root', name: basename(home), home, activeRoot, own, base: undefined };
}

/** The target of workspace scope: the base alone. */
export function baseTarget(root: string): Target {
  const activeRoot = join(root, HOME, BASE);
  const own: Layer = { source: 'workspace', folder: child(activeRoot, PROFILE) };
  return { layout: 'workspace-namespace', name: WORKSPACE_SCOPE, home: root, activeRoot, own, base: undefined };
}

/** A project of a workspace, with or without a namespace folder. `__workspace__` gives the base alone. */
export function projectTarget(root: string, name: string): Target {
  const scope = baseTarget(root);
  if (name === WORKSPACE_SCOPE || name === BASE) return { ...scope, name };
  const activeRoot = join(root, HOME, name);
  return {
    ...scope,
    name,
    activeRoot,
    own: { source: 'project', folder: child(activeRoot, PROFILE) },
    base: scope.own,
  };
}

/** The folder of the code that a target describes. The base has none, unless the workspace is a single repository. */
export function projectRootOf(files: Files, { layout, name, home }: Target): string | undefined {
  if (layout === 'legacy-project-root') return home;
  if (name !== WORKSPACE_SCOPE) return join(home, name);
  return knownProjects(files, home).length === 0 ? home : undefined;
}
