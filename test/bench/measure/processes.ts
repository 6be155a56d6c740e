/** Whole processes, timed from the spawn to the exit. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import * as path from 'node:path';
import type { DiagnosticJson } from '../../../server/src/protocol';
import { SCRATCH, type Workspace } from '../workspaces/scratch';

export const ROOT = path.resolve(__dirname, '../../..');
export const CLI = path.join(ROOT, 'dist/cli.js');

/** Variables such as `NODE_EXTRA_CA_CERTS` slow every start of Node, which would flatter each ratio to it. */
export const ENVIRONMENT = {
  ...Object.fromEntries(
    Object.entries(process.env).map(([name, value]) => [name, /^NODE_/.test(name) ? undefined : value]),
  ),
  AGENT_CONTRACTS_CACHE: path.join(SCRATCH, 'code-cache'),
};

export function timed(
  program: string,
  args: readonly string[],
  cwd: string,
  env: NodeJS.ProcessEnv = {},
  input?: string,
) {
  const options = { cwd, input, env: { ...ENVIRONMENT, ...env }, encoding: 'utf8', maxBuffer: Infinity } as const;
  const start = performance.now();
  const { error, status, stdout, stderr } = spawnSync(program, args, options);
  const ms = performance.now() - start;
  if (error) throw error;
  return { ms, status, stdout, stderr };
}

export const node = (args: readonly string[], cwd: string, env?: NodeJS.ProcessEnv, input?: string) =>
  timed(process.execPath, args, cwd, env, input);

export function bareNode() {
  const { ms, status, stderr } = node(['-e', '0'], SCRATCH);
  assert.equal(status, 0, stderr);
  return ms;
}

/** Our `check`, which must count every file and find just the faults that were planted. */
export function check({ root, checked, faults }: Workspace, { env = {}, nodeFlags = [] as string[] } = {}) {
  const run = node([...nodeFlags, CLI, 'check', '--format', 'json'], root, env);
  assert.match(run.stdout, /^\{\s*"diagnostics"/, `check gave no report: ${run.stdout}${run.stderr}`);
  const report: { files: number; diagnostics: DiagnosticJson[] } = JSON.parse(run.stdout);
  const found = report.diagnostics.filter(({ severity }) => severity === 'error' || severity === 'warning');
  const rules = found.map(({ rule }) => rule).sort();
  assert.equal(report.files, checked, `check counted ${report.files} files, not ${checked}`);
  assert.ok(!rules.includes('core/internal-error'), 'a rule failed');
  if (faults) assert.deepEqual(rules, faults, `check found ${JSON.stringify(found.slice(0, 5))}, not ${faults}`);
  return run;
}
