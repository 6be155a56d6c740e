/**
 * The launcher, for a user who has no `agent-contracts` command. Its path stays the same when the extension is updated,
 * so the hosts' files need not change, and hooks that a user has trusted stay trusted.
 */
import { dirname } from '../core/paths';
import { distPath } from '../core/runtime/distribution';
import { forPosix } from './quoting';

const FOLDER = '.agent-contracts/bin';
export const LAUNCHER = `${FOLDER}/agent-contracts`;
const BATCH_LAUNCHER = `${LAUNCHER}.cmd`;
const SCRIPT = `${FOLDER}/launch.cjs`;
const IGNORE_FILE = `${FOLDER}/.gitignore`;
export const LAUNCHER_FILES = [IGNORE_FILE, SCRIPT, LAUNCHER, BATCH_LAUNCHER];

const NOTE = 'Written by "agent-contracts init agents", for this machine.';

/** An editor unpacks each version of an extension beside the last, as `NAME-1.2.3`. */
function script(home: string, program: string): string {
  return `// ${NOTE}
const fs = require('node:fs');
const path = require('node:path');
const home = ${JSON.stringify(home)};
const prefix = /^.*-(?=\\d+\\.\\d+\\.\\d+)/.exec(path.basename(home))?.[0];
const folder = path.dirname(home);
const versions = prefix && fs.existsSync(folder) ? fs.readdirSync(folder).filter((name) => name.startsWith(prefix)) : [];
versions.sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
const homes = [...versions.map((name) => path.join(folder, name)), home];
const cli = homes.map((each) => path.join(each, 'dist/cli.js')).find((each) => fs.existsSync(each));
if (!cli) {
  console.error('Agent Contracts is no longer in ' + home + '. Install it, and set up agents again.');
  process.exit(1);
}
process.env.AGENT_CONTRACTS_PROGRAM = ${JSON.stringify(program)};
require(cli);
`;
}

/** The runtime may be the editor itself. An update may move it, and then the PATH's Node serves. */
function shellScript(runtime: string): string {
  return `#!/bin/sh
# ${NOTE}
runtime=${forPosix(runtime)}
[ -x "$runtime" ] || runtime=node
ELECTRON_RUN_AS_NODE=1 exec "$runtime" "\${0%/*}/launch.cjs" "$@"
`;
}

/** cmd reads a script in the console's code page. A path in Chinese is mostly the user's name, which a variable spares us. */
function batchScript(runtime: string, env: NodeJS.ProcessEnv): string {
  const variable = ['LOCALAPPDATA', 'USERPROFILE'].find((name) => env[name] && runtime.startsWith(`${env[name]}\\`));
  const rest = runtime.slice(variable ? env[variable]?.length : 0).replaceAll('%', '%%');
  return [
    '@echo off',
    `rem ${NOTE}`,
    'setlocal',
    ...(/[^ -~]/.test(rest) ? ['chcp 65001 <nul >nul'] : []),
    `set "runtime=${variable ? `%${variable}%` : ''}${rest}"`,
    'if not exist "%runtime%" set "runtime=node"',
    'set ELECTRON_RUN_AS_NODE=1',
    '"%runtime%" "%~dp0launch.cjs" %*',
    '',
  ].join('\r\n');
}

/** By path within the project. `program` is how an agent calls the launcher. */
export function launcherFiles(program: string, runtime: string, env: NodeJS.ProcessEnv): Record<string, string> {
  return {
    [IGNORE_FILE]: '*\n',
    [SCRIPT]: script(dirname(dirname(distPath('cli.js'))), program),
    [LAUNCHER]: shellScript(runtime),
    [BATCH_LAUNCHER]: batchScript(runtime, env),
  };
}
