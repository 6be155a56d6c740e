/** The real programs that some tests need. One that cannot be had fails the test: nothing is skipped. */
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import * as path from 'node:path';

export function onPath(...names: string[]) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find((file) => fs.existsSync(file));
}

/** The prefix of a conda-forge package, such as `code-server=4.114.0`. It is installed on first use. */
export function fromCondaForge(spec: string) {
  const prefix = path.join(homedir(), '.cache/agent-contracts', spec.replace('=', '-'));
  if (fs.existsSync(path.join(prefix, 'bin', spec.split('=')[0]))) return prefix;
  const micromamba = onPath('micromamba');
  if (!micromamba) throw new Error(`This test needs ${spec}. Install micromamba, and it is fetched into ${prefix}.`);
  execFileSync(micromamba, ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', spec]);
  return prefix;
}

export function chromiumPath() {
  const found = process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome');
  if (!found) throw new Error('This test needs Chromium. Put it on the PATH, or name it in $CHROMIUM.');
  return found;
}
