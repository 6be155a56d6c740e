/** A language server, driven over the wire as an editor would. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { LspClient, SERVER_ARGS } from '../../support/lspClient';
import type { Workspace } from '../workspaces/scratch';
import { PROBE_FLAGS, reportedMemory } from './memory';
import { ENVIRONMENT } from './processes';

export function startServer({ root }: Workspace) {
  const options = { ownClient: true, trusted: true };
  return LspClient.start(root, { options, env: ENVIRONMENT, args: [...PROBE_FLAGS, ...SERVER_ARGS] });
}

/** Waits for the first check, which must show just the faults that were planted. */
export async function checked(client: LspClient, { faults }: Workspace) {
  await client.settled();
  const rules = [...client.shown.values()].flat().flatMap(({ code, severity = 1 }) => (severity <= 2 ? [code] : []));
  if (faults) assert.deepEqual(rules.sort(), faults, `the server shows ${rules.slice(0, 5)}, not ${faults}`);
  return client;
}

export const settledServer = async (workspace: Workspace) => checked(await startServer(workspace), workspace);

export async function memoryOf(client: LspClient) {
  client.stderr = '';
  client.process.kill('SIGUSR2');
  while (!client.stderr.endsWith('\n')) await once(client.process.stderr, 'data');
  return reportedMemory(client.stderr);
}

export async function elapsed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
