import type { Awaitable, ProfileJsonValue } from './messages';

export interface ProfileProjectWorkspace {
  /** `projectRoot` is the name of the project's folder. */
  readonly ref: { readonly projectRoot: string };
  /** The absolute path of that folder. */
  readonly root: string;
}

/** `create`, the default, keeps an existing file. `overwrite` replaces it, with whatever the user changed in it. */
export type ProfileHomeWriteMode = 'create' | 'overwrite';
export type ProfileHomeWriteResult = { written: boolean };
export type ProfileHomeScope = 'global' | 'project';
export type ProfileHomeListItem = { name: string; path: string; kind: 'file' | 'directory' };

/** A profile's resource folder. Paths are relative to it, with no `.`, `..` or empty segment. */
export interface ProfileHomeFacade {
  root: string;
  /** Reads a file as text. Rejects when the file is missing. */
  readText(path: string): Promise<string>;
  readJson(path: string): Promise<ProfileJsonValue>;
  writeText(path: string, text: string, options?: { mode?: ProfileHomeWriteMode }): Promise<ProfileHomeWriteResult>;
  writeJson(
    path: string,
    value: ProfileJsonValue,
    options?: { mode?: ProfileHomeWriteMode },
  ): Promise<ProfileHomeWriteResult>;
  move(from: string, to: string, options?: { mode?: ProfileHomeWriteMode }): Promise<ProfileHomeWriteResult>;
  exists(path: string): Promise<boolean>;
  /** Lists a folder, by default the home itself. A missing folder is empty. */
  list(folder?: string): Promise<ProfileHomeListItem[]>;
  remove(path: string): Promise<void>;
  /** Deletes everything in the home, the user's edits too. */
  clear(): Promise<void>;
}

export type ProfileHomeContext = {
  profileKey: string;
  profileVersion: number;
  root: string;
  home: ProfileHomeFacade;
} & (
  | { scope: 'global'; workspaceRoot: string; workspaceNbookRoot: string }
  | { scope: 'project'; workspace: ProfileProjectWorkspace }
);

export interface ProfileHomeDefinition {
  /** Runs when the home does not exist yet. */
  init?: (ctx: ProfileHomeContext) => Awaitable<void>;
  /** Runs when `manifest.version` is above the home's. */
  upgrade?: (ctx: ProfileHomeContext, oldVersion: number, newVersion: number) => Awaitable<void>;
  /** Runs when the user asks for a reset. */
  reset?: (ctx: ProfileHomeContext) => Awaitable<void>;
}
