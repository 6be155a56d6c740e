/** The tools that we are compared with. Each is given its files by name, and must show that it read them all. */
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import * as path from 'node:path';
import { devDependencies as PINNED } from '../package.json';
import { writeFiles, type Workspace } from '../workspaces/scratch';
import type { Trial } from './interleave';
import { node, ROOT, timed } from './processes';

const BENCH = path.resolve(__dirname, '..');

/** The folder of a peer from `test/bench/package.json`, which is installed on first use. */
function installed(name: keyof typeof PINNED) {
  const folder = path.join(BENCH, 'node_modules', name);
  const manifest = path.join(folder, 'package.json');
  if (!fs.existsSync(manifest) || JSON.parse(fs.readFileSync(manifest, 'utf8')).version !== PINNED[name]) {
    execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { cwd: BENCH, stdio: ['ignore', 2, 2] });
  }
  return folder;
}

/** With the recommended rules that need no type information, which is its faster way. */
export function eslint({ root }: Workspace, names: readonly string[]): Trial {
  const plugin = JSON.stringify(createRequire(path.join(ROOT, 'package.json')).resolve('typescript-eslint'));
  writeFiles(root, { 'eslint.config.cjs': `module.exports = require(${plugin}).configs.recommended;\n` });
  return () => {
    const run = node([path.join(ROOT, 'node_modules/eslint/bin/eslint.js'), '--format', 'json', ...names], root);
    assert.ok(run.status === 0 || run.status === 1, run.stderr);
    const results: { messages: { ruleId: string | null }[] }[] = JSON.parse(run.stdout);
    // A file that was ignored or did not parse has a message of no rule.
    const linted = results.filter(({ messages }) => messages.every(({ ruleId }) => ruleId !== null));
    assert.equal(linted.length, names.length, `ESLint left files out: ${run.stdout.slice(0, 500)}`);
    return run.ms;
  };
}

/** Without the SDK's types or the DOM's, so this is the least time that it can take. */
export function tsc({ root }: Workspace, names: readonly string[]): Trial {
  const compilerOptions = {
    strict: true,
    jsx: 'react-jsx',
    module: 'preserve',
    lib: ['es2023'],
    types: [],
    skipLibCheck: true,
  };
  writeFiles(root, { 'tsconfig.json': JSON.stringify({ compilerOptions, files: names }) });
  return () => {
    const run = node([path.join(ROOT, 'node_modules/typescript/bin/tsc'), '--noEmit'], root);
    // Only the type checker reports the import of the SDK, which each file has.
    const reached = new Set(run.stdout.match(/^.*(?=\(\d+,\d+\): error TS2307)/gm));
    assert.equal(reached.size, names.length, `tsc left files out: ${run.stdout.slice(0, 500)}`);
    return run.ms;
  };
}

/** The native program itself, without the Node script that npm puts before it. */
export function biome({ root }: Workspace, names: readonly string[]): Trial {
  const folder = path.join(installed('@biomejs/biome'), `../cli-${process.platform}-${process.arch}`);
  return () => {
    const run = timed(path.join(folder, 'biome'), ['lint', '--reporter=json', ...names], root);
    const { summary } = JSON.parse(run.stdout);
    assert.equal(summary.changed + summary.unchanged, names.length, `Biome left files out: ${run.stderr}`);
    return run.ms;
  };
}

/** With its default rules but for the line length, of which it would print thousands of reports. */
export function markdownlint({ root }: Workspace, count: number): Trial {
  const program = path.join(installed('markdownlint-cli2'), 'markdownlint-cli2-bin.mjs');
  writeFiles(root, { '.markdownlint.json': JSON.stringify({ MD013: false }) });
  return () => {
    const run = node([program, '**/*.md'], root);
    assert.match(
      run.stdout,
      new RegExp(`Linting: ${count} file[^]*Summary: `),
      `markdownlint left files out: ${run.stdout}`,
    );
    return run.ms;
  };
}

/** Looks for one name, which needs no `stat` of any file. */
export function find({ root }: Workspace, name: string): Trial {
  return () => {
    const run = timed('find', ['.', '-name', name], root);
    assert.ok(run.stdout.includes(name), `find did not find ${name}: ${run.stderr}`);
    return run.ms;
  };
}
