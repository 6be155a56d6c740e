/** How a host starts us. No way downloads anything. */
import * as nodePath from 'node:path';
import type { Host, ShellCommand } from '../core/agents/hosts';
import { hasOwnInstall, OWN_INSTALL, OWN_INSTALL_PROGRAM } from '../core/agents/project';
import { findOnPath } from '../core/findOnPath';
import { join } from '../core/paths';
import { LAUNCHER, launcherFiles } from './launcher';
import { forPosix, programForPowerShell, wordsOf } from './quoting';

export interface Machine {
  readonly isWindows: boolean;
  readonly env: NodeJS.ProcessEnv;
  /** The Node that is running. */
  readonly runtime: string;
}

export interface Launch {
  /** What stands before `hook …` in each kind of shell. */
  readonly posix: string;
  readonly powershell: string;
  /** What stands before `mcp`, for a host that starts a server with no shell. */
  words(host: Host): string[];
  /** What an agent types in the project's folder. */
  readonly program: string;
  readonly isMissingInNewClone?: boolean;
  /** The launcher's files, if it is needed. */
  readonly files?: Readonly<Record<string, string>>;
}

const NAME = 'agent-contracts';

export function thisMachine(): Machine {
  return { isWindows: process.platform === 'win32', env: process.env, runtime: process.execPath };
}

/** Only cmd can start a batch file. `call` keeps it from stripping the quotes of a path. */
function throughCmd(...words: string[]): string[] {
  return ['cmd', '/d', '/c', 'call', ...words];
}

function given(command: string, { isWindows }: Machine): Launch {
  const words = wordsOf(command);
  const isBatch = isWindows && /(?:^agent-contracts|^npx|\.cmd)$/i.test(words[0] ?? '');
  return {
    posix: command.replace(/^&\s*/, ''),
    powershell: /^["']/.test(command) ? `& ${command}` : command,
    words: () => (isBatch ? throughCmd(...words) : words),
    program: command,
  };
}

/** Node finds the package from any subfolder, so the command holds no path, suits every shell and can be committed. */
function ownInstall(): Launch {
  const code = `require('${OWN_INSTALL}')`;
  const command = `node -e "${code}" ${NAME}`;
  return {
    posix: command,
    powershell: command,
    words: ({ projectVariable }) =>
      projectVariable ? ['node', `${projectVariable}/node_modules/${OWN_INSTALL}`] : ['node', '-e', code, NAME],
    program: OWN_INSTALL_PROGRAM,
    isMissingInNewClone: true,
  };
}

/** PowerShell would take npm's `.ps1` shim, which its default policy does not let run. */
function onPath(machine: Machine): Launch {
  return { ...given(NAME, machine), powershell: `${NAME}.cmd` };
}

function launcher(project: string, { isWindows, runtime, env }: Machine): Launch {
  const script = join(project, LAUNCHER);
  const posix = `sh ${forPosix(script)}`;
  const powershell = programForPowerShell(`${script}.cmd`);
  return {
    posix,
    powershell,
    words: () => (isWindows ? throughCmd(nodePath.win32.normalize(`${script}.cmd`)) : ['sh', script]),
    program: isWindows ? `./${LAUNCHER}.cmd` : `sh ${LAUNCHER}`,
    isMissingInNewClone: true,
    files: launcherFiles(isWindows ? powershell : posix, runtime, env),
  };
}

export function chooseLaunch(project: string, command: string | undefined, machine: Machine): Launch {
  if (command !== undefined) return given(command.trim(), machine);
  if (hasOwnInstall(project)) return ownInstall();
  const isOnPath = findOnPath(machine.isWindows ? `${NAME}.cmd` : NAME, machine.env) !== undefined;
  return isOnPath ? onPath(machine) : launcher(project, machine);
}

export function shellCommand(launch: Launch, host: Host, rest: string, { isWindows }: Machine): ShellCommand {
  // A missing program must not block the agent's work. Both kinds of shell read this ending.
  const ending = launch.isMissingInNewClone || host.blocksOnFailure ? ' ; exit 0' : '';
  const posix = `${launch.posix} ${rest}${ending}`;
  const powershell = `${launch.powershell} ${rest}${ending}`;
  return { posix, powershell, native: isWindows ? powershell : posix };
}
