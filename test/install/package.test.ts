import { execSync } from 'node:child_process';
import * as fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { CSF_FAULT, PROFILE_FAULT } from '../support/oneFaultEach';
import { ROOT, workspace } from '../support/workspace';

const shell = (command: string, cwd: string) => execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** Installs into an empty folder, and uses the command that npm linked. */
function expectToWork(source: string) {
  const ws = workspace({ 'package.json': '{}' });
  shell(`npm install --no-audit --no-fund --prefer-offline "${source}"`, ws.root);
  expect(fs.readdirSync(ws.path('node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['agent-contracts']);
  ws.write({ ...CSF_FAULT.files, [PROFILE_FAULT.file]: PROFILE_FAULT.fixed });
  const run = (args: string) => JSON.parse(shell(`npm exec --no -- agent-contracts ${args} --json`, ws.root));
  expect(run('check --fix')).toMatchObject({ files: 2, fixed: 1, diagnostics: [] });
  expect(run('profile preview critic --tokenizer o200k')).toMatchObject({ systemPrompt: 'Review the chapter.' });
  for (const shipped of ['docs/rules/csf.zh-CN.md', 'dist/THIRD-PARTY-NOTICES.txt', 'LICENSE']) {
    expect(ws.exists(`node_modules/agent-contracts/${shipped}`), shipped).toBe(true);
  }
}

test('from the tarball of npm pack, found by its output as pre-commit does', () => {
  const { root } = workspace();
  const printed = shell(`npm pack --pack-destination "${root}"`, ROOT);
  expectToWork(`${root}/${printed.trim()}`);
});

test('from a git URL, which holds no build', () => {
  const repository = workspace();
  const tracked = shell('git ls-files -z --cached --others --exclude-standard', ROOT).split('\0');
  for (const name of tracked.filter((each) => each && fs.existsSync(`${ROOT}/${each}`)))
    fs.cpSync(`${ROOT}/${name}`, repository.path(name));
  for (const args of ['init -q', 'add .', 'commit -qm source']) repository.git(...args.split(' '));
  expectToWork(`git+${pathToFileURL(repository.root).href}`);
});
