/** Where a file stands in a NeuroBook installation. No profile is read to tell. */
import { query, type Files } from '../../core/files/files';
import { basename, child, dirname, join } from '../../core/paths';
import { isScriptName } from '../model/moduleFiles';
import { DATA_FOLDER, PRODUCT_FOLDER, PROFILE_ROOT, rootOf } from '../upstream/layouts';
import { hostGeneration } from './host';
import { programsNear, statesNear } from './layout';
import { profileSettingsIn } from './settings';

export { DATA_FOLDER, rootOf };

export type ProfileSource = 'user' | 'system' | 'loose';

/** A program and its data. Any of these folders may be missing from the disk. */
export interface Installation {
  /** The program's folder. */
  readonly app: string;
  /** The folder that holds the user's `.nbook` and the projects. */
  readonly workspace: string;
  readonly userRoot: string;
  readonly systemRoot: string;
}

export interface Place extends Installation {
  readonly source: ProfileSource;
  /** The profile root that holds the file: the user's, the system's or a project's. Undefined for a loose file. */
  readonly root: string | undefined;
}

export const COMPILED_FOLDER = '.compiled';
export const USER_WORKSPACE = 'workspace';
const SYSTEM_WORKSPACE = 'assets/workspace';
const ENDING = /\.profile\.(?:tsx|ts|mjs|js)$/;

export function isProfileName(name: string): boolean {
  return ENDING.test(name);
}

/** Whether a file may be a helper of the profiles in its root. */
export function isHelperPath(path: string, name = basename(path)): boolean {
  return isScriptName(name) && !isProfileName(name) && rootOf(path) !== undefined && !isCompiled(path);
}

export function stemOf(path: string): string {
  return basename(path).replace(ENDING, '');
}

/** Whether a path lies in what the host has compiled for its root. */
export function isCompiled(path: string): boolean {
  const root = rootOf(path);
  return root !== undefined && path.includes(`/${COMPILED_FOLDER}/`, root.length);
}

function isFolder(files: Files, folder: string, ...parts: string[]): boolean {
  return files.kind(join(folder, ...parts)) === 'directory';
}

/** The folder that holds the system's `.nbook`. A built program has its own copy, and uses that one. */
function systemWorkspaceOf(files: Files, app: string): string {
  const built = join(app, PRODUCT_FOLDER, SYSTEM_WORKSPACE);
  return isFolder(files, built) && !isFolder(files, app, 'node_modules') ? built : join(app, SYSTEM_WORKSPACE);
}

function isProgram(files: Files, folder: string): boolean {
  return isFolder(files, systemWorkspaceOf(files, folder), DATA_FOLDER) || hostGeneration(files, folder) !== undefined;
}

function installation(files: Files, app: string, workspace: string): Installation {
  return {
    app,
    workspace,
    userRoot: join(workspace, PROFILE_ROOT),
    systemRoot: join(systemWorkspaceOf(files, app), PROFILE_ROOT),
  };
}

function foldersIn(files: Files, folder: string): string[] {
  return files.list(folder).flatMap(({ name, kind }) => (kind === 'directory' ? [child(folder, name)] : []));
}

/** The program for a data folder: where the settings or a known layout put it, else the data folder itself. */
function programOf(files: Files, state: string, start: string): string {
  const { appRoot } = profileSettingsIn(files, start);
  return appRoot ?? programsNear(state).find((folder) => isProgram(files, folder)) ?? state;
}

/** A program's workspace: where a known layout has a `.nbook`, else a nearby folder with a profile root. */
function workspaceOf(files: Files, app: string, start: string): string {
  const usual = statesNear(app).map((state) => child(state, USER_WORKSPACE));
  const used = usual.find((workspace) => isFolder(files, workspace, DATA_FOLDER));
  if (used !== undefined) return used;
  const { appRoot, folder } = profileSettingsIn(files, start);
  const apart = appRoot === app && folder !== undefined ? [folder, ...foldersIn(files, folder)] : [];
  const candidates = [...foldersIn(files, app), ...apart, ...apart.map((each) => child(each, USER_WORKSPACE))];
  return (
    candidates.find((each) => isFolder(files, each, PROFILE_ROOT) && !isProject(files, each)) ??
    usual.find((workspace) => isFolder(files, workspace)) ??
    child(app, USER_WORKSPACE)
  );
}

/** Whether a folder with a `.nbook` is a project in a workspace, and no workspace itself. */
function isProject(files: Files, holder: string): boolean {
  const parent = dirname(holder);
  if (basename(holder) === USER_WORKSPACE || parent === holder || isProgram(files, parent)) return false;
  return basename(parent) === USER_WORKSPACE || isFolder(files, parent, DATA_FOLDER);
}

/** The installation of the folder that holds a `.nbook`. A project's is that of the workspace around it. */
export const installationOf = query((files, holder): Installation => {
  const root = join(holder, PROFILE_ROOT);
  if (!holder.endsWith(`/${SYSTEM_WORKSPACE}`)) {
    const workspace = isProject(files, holder) ? dirname(holder) : holder;
    return installation(files, programOf(files, dirname(workspace), root), workspace);
  }
  const above = dirname(dirname(holder));
  const app = above.endsWith(`/${PRODUCT_FOLDER}`) ? dirname(dirname(above)) : above;
  return { ...installation(files, app, workspaceOf(files, app, root)), systemRoot: root };
});

/** The installation for a file under no root. The working folder counts as the program, or as its data folder. */
export function installationIn(files: Files, workingFolder: string, start = workingFolder): Installation {
  const app = programOf(files, workingFolder, start);
  const workspace = workspaceOf(files, app, start);
  const isOnDisk = isFolder(files, workspace, DATA_FOLDER) || (isProgram(files, app) && isFolder(files, workspace));
  return installation(files, app, isOnDisk ? workspace : child(workingFolder, USER_WORKSPACE));
}

/** The root of a project's own profiles. */
export function projectRootOf({ workspace }: Installation, project: string): string {
  return join(workspace, project, PROFILE_ROOT);
}

export function placeOfRoot(files: Files, root: string): Place {
  const found = installationOf(files, dirname(dirname(dirname(root))));
  return { ...found, root, source: root === found.systemRoot ? 'system' : 'user' };
}

export function placeOf(files: Files, path: string): Place {
  const root = rootOf(path);
  if (root !== undefined) return placeOfRoot(files, root);
  return { ...installationIn(files, files.workingFolder(path), dirname(path)), root, source: 'loose' };
}
