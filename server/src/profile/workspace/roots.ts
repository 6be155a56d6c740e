/** Where a file stands in a NeuroBook installation. No profile is read to tell. */
import { query, type Files } from '../../core/files/files';
import { basename, child, dirname, join } from '../../core/paths';
import { profileSettingsIn } from './settings';

export type ProfileSource = 'user' | 'system' | 'loose';

/** A program and its data. Any of these folders may be missing from the disk. */
export interface Installation {
  /** The program's folder. */
  readonly app: string;
  /** Holds the user's `.nbook`, and the projects. */
  readonly workspace: string;
  readonly userRoot: string;
  readonly systemRoot: string;
}

export interface Place extends Installation {
  readonly source: ProfileSource;
  /** Undefined for a loose file. */
  readonly root: string | undefined;
}

export const DATA_FOLDER = '.nbook';
export const COMPILED_FOLDER = '.compiled';
const ROOT = `${DATA_FOLDER}/agent/profiles`;
const USER_WORKSPACE = 'workspace';
const SYSTEM_WORKSPACE = 'assets/workspace';
const ENDING = /\.profile\.(?:tsx|ts|mjs|js)$/;

export function isProfileName(name: string): boolean {
  return ENDING.test(name);
}

export function stemOf(path: string): string {
  return basename(path).replace(ENDING, '');
}

/** The nearest profile root above a path. */
export function rootOf(path: string): string | undefined {
  const at = path.lastIndexOf(`/${ROOT}/`);
  return at === -1 ? undefined : path.slice(0, at + 1 + ROOT.length);
}

/** Whether a path lies in what the host has compiled for its root. */
export function isCompiled(path: string): boolean {
  const root = rootOf(path);
  return root !== undefined && path.includes(`/${COMPILED_FOLDER}/`, root.length);
}

function installation(app: string, workspace: string): Installation {
  return { app, workspace, userRoot: join(workspace, ROOT), systemRoot: join(app, SYSTEM_WORKSPACE, ROOT) };
}

function foldersIn(files: Files, folder: string): string[] {
  return files.list(folder).flatMap(({ name, kind }) => (kind === 'directory' ? [child(folder, name)] : []));
}

/** The user's data for a program: `workspace` in it, unless another folder with a profile root names that program. */
function workspaceOf(files: Files, app: string, start: string): string {
  const usual = child(app, USER_WORKSPACE);
  if (files.kind(child(usual, DATA_FOLDER)) === 'directory') return usual;
  const { appRoot, folder } = profileSettingsIn(files, start);
  const apart = appRoot === app && folder !== undefined ? [folder, ...foldersIn(files, folder)] : [];
  const candidates = [...foldersIn(files, app), ...apart, ...apart.map((each) => child(each, USER_WORKSPACE))];
  return candidates.find((each) => files.kind(join(each, ROOT)) === 'directory') ?? usual;
}

/** The installation of the folder that holds a `.nbook`. */
export const installationOf = query((files, holder): Installation => {
  const root = join(holder, ROOT);
  if (!holder.endsWith(`/${SYSTEM_WORKSPACE}`)) {
    return installation(profileSettingsIn(files, root).appRoot ?? dirname(holder), holder);
  }
  const app = dirname(dirname(holder));
  return installation(app, workspaceOf(files, app, root));
});

/** The installation for what is under no root: the working folder is the program's, unless the settings name another. */
export function installationIn(files: Files, workingFolder: string, start = workingFolder): Installation {
  const app = profileSettingsIn(files, start).appRoot ?? workingFolder;
  const workspace = workspaceOf(files, app, start);
  const isOnDisk = files.kind(child(workspace, DATA_FOLDER)) === 'directory';
  return installation(app, isOnDisk ? workspace : child(workingFolder, USER_WORKSPACE));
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
