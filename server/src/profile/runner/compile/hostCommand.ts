/** How NeuroBook's own `profile` command is found and called. */
import type { Files } from '../../../core/files/files';
import { t, type Text } from '../../../core/language';
import { basename, canonical, dirname, join, relative } from '../../../core/paths';
import { GENERATIONS, NEWEST_STYLE } from '../../upstream/generations';
import { BUN_PATHS, PRODUCT_FOLDER } from '../../upstream/layouts';
import { hostGeneration } from '../../workspace/host';
import { USER_WORKSPACE, type Place } from '../../workspace/roots';

export interface System {
  readonly platform: NodeJS.Platform;
  readonly env: NodeJS.ProcessEnv;
}

export interface HostCommand {
  readonly program: string;
  readonly args: readonly string[];
}

/** The path of the host's `profile` script, relative to the program's folder. */
export function wrapperOf({ app, systemRoot }: Place, { platform }: System): string {
  return relative(app, join(systemRoot, '../bin', platform === 'win32' ? 'profile.cmd' : 'profile'));
}

/** The path of Bun: the one that `BUN` names, else the installation's own, else one on the `PATH`. */
function bunOf(files: Files, app: string, { platform, env }: System): string | undefined {
  const folders = (env.PATH ?? '').split(platform === 'win32' ? ';' : ':').filter(Boolean);
  const endings = platform === 'win32' ? ['', '.exe', '.cmd'] : [''];
  const onPath = (name: string): string[] => folders.map((folder) => `${folder}/${name}`);
  const named = env.BUN ? [env.BUN, ...onPath(env.BUN)] : [];
  // Windows cannot start the shell script that npm puts beside `bun.cmd`.
  const isStartable = (path: string): boolean => platform !== 'win32' || /\.(?:exe|cmd)$/i.test(path);
  return [...named, ...BUN_PATHS, ...onPath('bun')]
    .flatMap((path) => endings.map((ending) => canonical(path + ending, app)))
    .find((path) => isStartable(path) && files.kind(path) === 'file');
}

/** The host's environment. Without these variables it would look for the user's profiles in its own folder. */
export function hostEnvironment(files: Files, { app, workspace }: Place, system: System): NodeJS.ProcessEnv {
  const native = (path: string): string => (system.platform === 'win32' ? path.replaceAll('/', '\\') : path);
  const bun = bunOf(files, app, system);
  return {
    ...system.env,
    ...(bun !== undefined && { BUN: native(bun) }),
    NEURO_BOOK_APPLICATION_ROOT: native(app),
    NEURO_BOOK_STATE_ROOT: native(dirname(workspace)),
  };
}

/** Why the host cannot compile what is at this place, as a clause. Undefined when it can. */
export function hostObstacle(files: Files, place: Place, system: System): Text | undefined {
  const { app, root, source, userRoot, workspace } = place;
  if (root === undefined) return t('the file is under no profile root', '该文件不在任何 Profile 根目录下');
  const wrapper = join(app, wrapperOf(place, system));
  if (files.kind(wrapper) !== 'file') return t(`there is no ${wrapper}`, `找不到 ${wrapper}`);
  // Asked for a file that is not in its own roots, the host compiles other profiles and reports success.
  if (source === 'user' && root !== userRoot) {
    return t("its command line does not compile a project's own profiles", '它的命令行不能编译项目自己的 Profile');
  }
  if (source === 'user' && basename(workspace) !== USER_WORKSPACE) {
    return t(
      `it finds its data only in a folder named ${USER_WORKSPACE}`,
      `它只能在名为 ${USER_WORKSPACE} 的目录中找到数据`,
    );
  }
  if (!['node_modules', PRODUCT_FOLDER].some((folder) => files.kind(join(app, folder)) === 'directory')) {
    return t(
      `${app} has neither node_modules nor .output/server`,
      `${app} 中既没有 node_modules 也没有 .output/server`,
    );
  }
  return bunOf(files, app, system)
    ? undefined
    : t('Bun was not found; install it, or set BUN', '找不到 Bun，请安装或设置 BUN 环境变量');
}

export function compileArguments(
  files: Files,
  place: Place,
  { path, all, project }: { readonly path: string; readonly all?: boolean; readonly project?: string },
): string[] {
  const name = relative(place.root ?? place.app, path);
  // The host would read a name that begins with a dash as a flag.
  const target = name.startsWith('-') ? `./${name}` : name;
  const { projectPrefix } = GENERATIONS[hostGeneration(files, place.app) ?? NEWEST_STYLE];
  return [
    'compile',
    all ? '--all' : target,
    ...(place.source === 'system' ? ['--system'] : []),
    ...(project === undefined ? [] : ['--project', projectPrefix + project]),
  ];
}

/**
 * The command that runs the host's script, from the program's folder. Undefined if an argument is not safe on Windows:
 * a batch file expands its arguments again, and no quoting keeps these characters from that.
 */
export function hostCommand(wrapper: string, args: readonly string[], system: System): HostCommand | undefined {
  if (system.platform !== 'win32') return { program: '/bin/sh', args: [wrapper, ...args] };
  if (args.some((arg) => /["%!^\r\n]/.test(arg))) return undefined;
  const line = [wrapper.replaceAll('/', '\\'), ...args].map((arg) => `"${arg}"`).join(' ');
  return { program: system.env.ComSpec ?? 'cmd.exe', args: ['/d', '/s', '/c', `"${line}"`] };
}
