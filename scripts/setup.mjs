// Installs the dependencies unless each is there at its pinned version. This script must import none of them.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

function manifestIn(folder) {
  const file = `${root}/${folder}/package.json`;
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

const pinned = Object.entries(manifestIn('.').devDependencies);
if (pinned.some(([name, version]) => manifestIn(`node_modules/${name}`).version !== version)) {
  // When npm prepares a global install from git, it passes `--global` on to us.
  execSync('npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund', {
    cwd: root,
    stdio: ['ignore', 2, 2],
  });
}
