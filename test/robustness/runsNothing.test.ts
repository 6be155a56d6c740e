import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { contributes } from '../../package.json';
import { connect } from '../lsp/editorOn';
import { ALL_FAULTY_FILES, FAULTS, PROFILE_FAULT } from '../support/oneFaultEach';
import { CLI, workspace } from '../support/workspace';

/** A workspace in which every program, module and hook that could be run leaves the file `ran`. */
function wiredWorkspace() {
  const folder = workspace(ALL_FAULTY_FILES);
  const mark = folder.path('../ran');
  const hook = folder.path('hook');
  const module = `require('node:fs').appendFileSync(${JSON.stringify(mark)}, 'module');\n`;
  const programs = [
    'hook',
    'git',
    'node_modules/.bin/git',
    '.git/hooks/post-index-change',
    'workspace/.nbook/agent/bin/profile',
  ];
  folder.git('init', '-q');
  folder.git('add', '.');
  folder.git('commit', '-qm', 'start');
  for (const key of [
    'core.fsmonitor',
    'core.pager',
    'diff.external',
    'diff.x.textconv',
    'filter.x.clean',
    'filter.x.process',
  ]) {
    folder.git('config', key, hook);
  }
  folder.write({
    ...Object.fromEntries(programs.map((name) => [name, `#!/bin/sh\necho "$0" >> '${mark}'\n`])),
    ...Object.fromEntries(
      ['typescript', 'remark', 'yaml', 'nbook', 'plugin'].map((name) => [`node_modules/${name}/index.js`, module]),
    ),
    '.gitattributes': '* diff=x filter=x\n',
    '.devcodex/profile/config.local.json': '{}\n',
    'team/cos-context.md': `${ALL_FAULTY_FILES['team/cos-context.md']}\n`,
    'package.json': JSON.stringify({ main: 'node_modules/plugin', scripts: { prepare: hook } }),
    'tsconfig.json': JSON.stringify({ compilerOptions: { plugins: [{ name: 'plugin' }] } }),
    'agent-contracts.json': JSON.stringify({ profile: { command: [hook] } }),
    [PROFILE_FAULT.file]: `import "plugin";\n${ALL_FAULTY_FILES[PROFILE_FAULT.file]}${module}`,
  });
  for (const name of programs) fs.chmodSync(folder.path(name), 0o755);
  const env = { PATH: ['.', folder.path('node_modules/.bin'), process.env.PATH].join(delimiter) };
  return { folder, env, ran: () => (folder.exists('../ran') ? folder.read('../ran') : '') };
}

test('checking runs nothing from the workspace, where plain git would', () => {
  const { folder, env, ran } = wiredWorkspace();
  for (const args of [
    ['check'],
    ['check', '--as', 'dev'],
    ['check', '--as', 'cos', '--staged'],
    ['check', '--fix'],
    ['profile', 'status'],
  ]) {
    const { stdout } = spawnSync(process.execPath, [CLI, ...args, '--json'], {
      cwd: folder.root,
      env: { ...process.env, ...env },
      encoding: 'utf8',
    });
    expect([JSON.parse(stdout).error, ran()], args.join(' ')).toEqual([undefined, '']);
  }
  spawnSync('git', ['status'], { cwd: folder.root });
  expect(ran()).not.toBe('');
});

test('opening runs nothing, and a preview needs trust', async () => {
  const { folder, env, ran } = wiredWorkspace();
  const client = await connect(folder, { env, options: { ownClient: true } });
  for (const { file, at } of FAULTS) {
    await client.open(file);
    for (const method of ['hover', 'completion', 'definition', 'documentSymbol', 'codeLens'])
      await client.ask(method, file, at);
    await client.actions(file);
  }

  for (const { id } of Object.values(contributes.views).flat())
    await client.request('agentContracts/tree', { view: id });
  const preview = await client.request('agentContracts/run', { name: 'profile preview', input: {}, cwd: folder.root });
  expect([preview.error.code, ran(), client.sent('window/logMessage')]).toEqual(['untrusted', '', []]);
});
