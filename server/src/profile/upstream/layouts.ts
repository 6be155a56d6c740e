/** Where NeuroBook keeps its program and its data. */

export const DATA_FOLDER = '.nbook';
export const PROFILE_ROOT = `${DATA_FOLDER}/agent/profiles`;

/** The nearest profile root above a path. */
export function rootOf(path: string): string | undefined {
  const at = path.lastIndexOf(`/${PROFILE_ROOT}/`);
  return at === -1 ? undefined : path.slice(0, at + 1 + PROFILE_ROOT.length);
}

/** Where the program and its data lie, relative to a common folder. The user's workspace is `workspace` in `state`. */
export interface Layout {
  readonly program: string;
  readonly state: string;
}

/** The known layouts, in the order in which they are tried. */
export const LAYOUTS: readonly Layout[] = [
  // A checkout.
  { program: '', state: '' },
  // An installation by NeuroBook's manager, and today's portable one.
  { program: '', state: 'data' },
  // The earlier portable installation.
  { program: 'app', state: 'data' },
  // A checkout of the monorepo.
  { program: 'packages/neuro-book', state: '' },
  { program: 'packages/neuro-book', state: 'data' },
  // Windows, in the user's local application data.
  { program: 'Programs/NeuroBook', state: 'NeuroBook/data' },
  // macOS: the desktop program in Application Support, and the manager's in the home folder.
  { program: 'NeuroBook/installation', state: 'NeuroBook/data' },
  { program: 'neuro-book', state: 'Library/Application Support/NeuroBook/data' },
];

/** A Windows installation for all users. Each folder lies below the one that an environment variable names. */
export const ALL_USERS_LAYOUT = {
  program: { variable: 'ProgramFiles', folder: 'NeuroBook' },
  state: { variable: 'LOCALAPPDATA', folder: 'NeuroBook/data' },
} as const;

/** The program's folder in a monorepo. */
export const MONOREPO_PACKAGE = 'packages/neuro-book';

/** The folder of a built program. Without `node_modules` beside it, the host takes its builtins from there. */
export const PRODUCT_FOLDER = '.output/server';

/** Where an installation has its own Bun, relative to the program's folder. */
export const BUN_PATHS = ['../runtime/bun/bun.exe', '.runtime/bin/bun'];

const SERVER = 'server/agent/profiles';

/** The files of the program's source that we read, relative to its folder. */
export const HOST_SOURCES = {
  compiler: `${SERVER}/profile-artifact-compiler.ts`,
  /** Where a fork would declare a new member, tool, node or prop. */
  declarations: [
    ...['index', 'contracts', 'constructors', 'writing'].map((name) => `profile-sdk/${name}.ts`),
    ...['types', 'profile-tools', 'profile-dsl'].map((name) => `${SERVER}/${name}.ts`),
  ],
  /** Where a fork would also declare a new group or field of the runtime policy. */
  policy: [`${SERVER}/profile-runtime-settings.ts`, 'shared/agent/profile-runtime-settings.ts'],
};
