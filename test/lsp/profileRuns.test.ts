import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { critic, CRITIC, profile, SYSTEM_ROOT, USER_ROOT } from '../profile/runner/fixtures';
import type { Fixture } from '../support/workspace';
import { editorOn, eventually } from './editorOn';

async function editorWith(files: Fixture) {
  const { client, folder } = await editorOn(files, { options: { ownClient: true, trusted: true } });
  const run = (name: string, input: object) => client.request('agentContracts/run', { name, input, cwd: folder.root });
  const lookup = async (name: string, argument?: object) =>
    (await client.request('agentContracts/lookup', { name, argument })).result;
  const failures = async () =>
    (await lookup('profile.failures')).map(({ code, range }) => `${code} ${range.start.line + 1}`);
  const rows = async () => {
    const { nodes } = await client.request('agentContracts/tree', { view: 'agentContracts.profiles' });
    return nodes.flatMap(({ children }) =>
      children.map(({ label, icon, description }) => `${label} ${icon} ${description.split(' · ')[0]}`),
    );
  };
  return { client, folder, run, lookup, failures, rows };
}

test('a run clears only what it could have found, and an edit clears all', async () => {
  const body = 'if (!ctx.invocation.message) throw new Error("No.");';
  const { client, run, failures, rows } = await editorWith({ [CRITIC]: profile({ body }) });
  await run('profile preview', { target: CRITIC });
  expect(await failures()).toEqual(['render-failed 7']);
  expect(await run('profile compile', { targets: [CRITIC] })).toMatchObject({
    failed: false,
    text: expect.stringContaining('No prompt was rendered'),
  });
  await run('profile check', { targets: [CRITIC] });
  expect([await failures(), await rows()]).toEqual([['render-failed 7'], ['critic error failed']]);
  await run('profile preview', { target: CRITIC, message: 'Hi' });
  expect([await failures(), await rows()]).toEqual([[], ['critic pass passed']]);
  await run('profile preview', { target: CRITIC });
  await client.open(CRITIC);
  await client.change(CRITIC, profile());
  expect([await failures(), await rows()]).toEqual([[], ['critic circle-large-outline Critic']]);
});

test('compiling all reads the disk first, and the tree then tells passed from failed', async () => {
  const { client, folder, run, rows } = await editorWith({
    [CRITIC]: profile(),
    [`${USER_ROOT}/old.profile.tsx`]: profile({ key: 'old' }),
  });
  await client.settled();
  // The editor reports neither change.
  fs.rmSync(folder.path(`${USER_ROOT}/old.profile.tsx`));
  folder.write({ [`${USER_ROOT}/late.profile.tsx`]: profile({ key: 'late', top: 'JSON.parse("{");' }) });
  const { result } = await run('profile compile', { all: true });
  expect(result.profiles.map(({ key, ok }) => [key, ok])).toEqual([
    ['critic', true],
    ['late', false],
  ]);
  expect(await rows()).toEqual(['critic pass passed', 'late error failed']);
});

test.runIf(process.platform === 'linux')(
  'new folders are watched when the editor reports only the topmost',
  async () => {
    const { client, folder, lookup } = await editorWith({});
    const keys = async () => (await lookup('profile.list')).map(({ key }) => key);
    await client.settled();
    folder.write({ [CRITIC]: profile() });
    await client.changed('workspace');
    await eventually(keys).toEqual(['critic']);
    fs.rmSync(folder.path(CRITIC));
    folder.write({ [`${USER_ROOT}/late.profile.tsx`]: profile({ key: 'late' }) });
    await eventually(keys).toEqual(['late']);
  },
);

test("a preview's sources are its code, its imports even when missing, the config and the home", async () => {
  const { folder, run, lookup } = await editorWith({
    [CRITIC]: profile({ top: 'import "./part";', prompt: '<System><Import path="docs/none.md" /></System>' }),
    [`${USER_ROOT}/part.ts`]: '',
    'workspace/.nbook/agents/critic/calm.md': '',
  });
  await run('profile preview', { target: CRITIC });
  const names = [
    CRITIC,
    `${USER_ROOT}/part.ts`,
    'docs/none.md',
    'workspace/.nbook/config.json',
    'workspace/.nbook/agents/critic',
    'workspace/.nbook/agents/critic/calm.md',
  ];
  expect(await lookup('profile.previewSources', { path: folder.path(CRITIC), project: null })).toEqual(
    names.map(folder.path),
  );
});

test('the preview of a shadowed builtin says that it is not in effect', async () => {
  const ws = critic({}, { [`${SYSTEM_ROOT}/critic.profile.tsx`]: profile() });
  expect([(await ws.preview()).shadowedBy, (await ws.preview('--system')).shadowedBy]).toEqual([null, CRITIC]);
  expect((await ws.run('profile', 'preview', 'critic', '--system')).stdout).toContain(`Not in effect: ${CRITIC}`);
});

test('each repeated preview has a process of its own in the right folder, and the server still ends', async () => {
  const prompt = '<System>{JSON.stringify([process.pid, process.cwd()])}</System>';
  const { client, folder, run } = await editorWith({ [CRITIC]: profile({ prompt }) });
  const seen: [number, string][] = [];
  for (let count = 0; count < 5; count++)
    seen.push(JSON.parse((await run('profile preview', { target: CRITIC })).result.systemPrompt));
  expect(new Set(seen.map(([pid]) => pid)).size).toBe(5);
  expect(seen.map(([, cwd]) => cwd.replaceAll('\\', '/').toLowerCase())).toEqual(
    seen.map(() => folder.root.toLowerCase()),
  );
  await client.stop();
});
