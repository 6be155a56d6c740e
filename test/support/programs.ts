/** The real programs that some tests need. One that cannot be had fails the test: nothing is skipped. */
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import * as path from 'node:path';

export const PROGRAMS = path.join(homedir(), '.cache/agent-contracts');

export function onPath(...names: string[]) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find((file) => fs.existsSync(file));
}

/** The prefix of a conda-forge package, such as `code-server=4.114.0`. It is installed on first use. */
export function fromCondaForge(spec: string) {
  const prefix = path.join(PROGRAMS, spec.replace('=', '-'));
  if (fs.existsSync(path.join(prefix, 'bin', spec.split('=')[0]))) return prefix;
  const micromamba = onPath('micromamba');
  if (!micromamba) throw new Error(`This test needs ${spec}. Install micromamba, and it is fetched into ${prefix}.`);
  execFileSync(micromamba, ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', spec]);
  return prefix;
}

/** The `node_modules` that holds an npm package, such as `@openai/codex@0.177.3`. It is installed on first use. */
export function fromNpm(spec: string) {
  const prefix = path.join(PROGRAMS, path.basename(spec).replace('@', '-'));
  // npm writes this last, so an install that was cut short is done again.
  if (!fs.existsSync(path.join(prefix, 'package-lock.json'))) {
    fs.mkdirSync(prefix, { recursive: true });
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
    execFileSync('npm', ['install', '--prefix', prefix, ...flags, spec], { stdio: ['ignore', 2, 2] });
  }
  return path.join(prefix, 'node_modules');
}

export function chromiumPath() {
  const found = process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome');
  if (!found) throw new Error('This test needs Chromium. Put it on the PATH, or name it in $CHROMIUM.');
  return found;
}
