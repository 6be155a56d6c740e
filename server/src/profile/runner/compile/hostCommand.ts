/** How NeuroBook's own `profile` command is found and called. */
import type { Files } from '../../../core/files/files';
import { t, type Text } from '../../../core/language';
import { canonical, join, relative } from '../../../core/paths';
import { hostGeneration } from '../../workspace/host';
import type { Place } from '../../workspace/roots';

const WRAPPER = 'assets/workspace/.nbook/agent/bin/profile';

export interface System {
  readonly platform: NodeJS.Platform;
  readonly env: NodeJS.ProcessEnv;
}

export interface HostCommand {
  readonly program: string;
  readonly args: readonly string[];
}

function wrapperOn({ platform }: System): string {
  return platform === 'win32' ? `${WRAPPER}.cmd` : WRAPPER;
}

function hasBun(files: Files, app: string, { platform, env }: System): boolean {
  const folders = (env.PATH ?? '').split(platform === 'win32' ? ';' : ':').filter(Boolean);
  const endings = platform === 'win32' ? ['.exe', '.cmd'] : [''];
  const onPath = (name: string): string[] =>
    folders.flatMap((folder) => endings.map((ending) => canonical(`${folder}/${name}${ending}`, app)));
  const named = env.BUN ? [canonical(env.BUN, app), ...onPath(env.BUN)] : [];
  return [...named, join(app, '../runtime/bun/bun.exe'), ...onPath('bun')].some((path) => files.kind(path) === 'file');
}

/** Why the host cannot compile what is at this place, as a clause. Undefined when it can. */
export function hostObstacle(files: Files, { app, root }: Place, system: System): Text | undefined {
  if (root === undefined) return t('the file is under no profile root', '该文件不在任何 Profile 根目录下');
  const wrapper = join(app, wrapperOn(system));
  if (files.kind(wrapper) !== 'file') return t(`there is no ${wrapper}`, `找不到 ${wrapper}`);
  if (!['node_modules', '.output/server'].some((folder) => files.kind(join(app, folder)) === 'directory')) {
    return t(
      `${app} has neither node_modules nor .output/server`,
      `${app} 中既没有 node_modules 也没有 .output/server`,
    );
  }
  return hasBun(files, app, system)
    ? undefined
    : t('Bun was not found; install it, or set BUN', '找不到 Bun，请安装或设置 BUN 环境变量');
}

export function compileArguments(files: Files, place: Place, path: string, project: string | undefined): string[] {
  const name = relative(place.root ?? place.app, path);
  const prefix = hostGeneration(files, place.app) === 'legacy' ? 'workspace/' : '';
  return [
    'compile',
    // The host would read such a name as a flag.
    name.startsWith('-') ? `./${name}` : name,
    ...(place.source === 'system' ? ['--system'] : []),
    ...(project === undefined ? [] : ['--project', prefix + project]),
  ];
}

/**
 * To be run in the application's folder. Undefined when an argument cannot be passed as plain text: a batch file
 * expands its arguments again, and no quoting keeps these characters from that.
 */
export function hostCommand(args: readonly string[], system: System): HostCommand | undefined {
  if (system.platform !== 'win32') return { program: '/bin/sh', args: [WRAPPER, ...args] };
  if (args.some((arg) => /["%!^\r\n]/.test(arg))) return undefined;
  const line = [wrapperOn(system).replaceAll('/', '\\'), ...args].map((arg) => `"${arg}"`).join(' ');
  return { program: system.env.ComSpec ?? 'cmd.exe', args: ['/d', '/s', '/c', `"${line}"`] };
}
