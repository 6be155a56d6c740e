import { expect, onTestFinished } from 'vitest';
import { LspClient, type ClientOptions } from '../support/lspClient';
import { workspace, type Fixture, type Workspace } from '../support/workspace';

/** A server for a workspace, which ends with the test. */
export async function connect({ root }: Pick<Workspace, 'root'>, options?: ClientOptions) {
  const client = new LspClient(root, options);
  onTestFinished(async () => {
    client.process.kill();
    await client.exited;
  });
  await client.initialize();
  return client;
}

/** A real folder with these files, and a server for it. */
export async function editorOn(fixture: Fixture, options?: ClientOptions) {
  const folder = workspace(fixture);
  return { folder, client: await connect(folder, options) };
}

/** For what follows from the system's file events. The limit only ends a hang. */
export function eventually<T>(read: () => T) {
  return expect.poll(read, { timeout: 60_000, interval: 20 });
}
