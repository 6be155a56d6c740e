import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { interleave, median, medians } from '../measure/interleave';
import { find } from '../measure/peers';
import { check } from '../measure/processes';
import { checked, elapsed, startServer } from '../measure/server';
import { csfRoots } from '../workspaces/csf';
import { unrelatedFiles } from '../workspaces/mixed';
import { together } from '../workspaces/sample';
import { onDisk, type Workspace } from '../workspaces/scratch';
import type { Row } from './row';

const CONTEXT = 'team0/dev-context.md';

/** Asks a starting server for a document's outline again and again, until it has been through the workspace. */
async function waitsDuringStart(workspace: Workspace) {
  const client = await startServer(workspace);
  let isSettled = false;
  const whole = elapsed(() => checked(client, workspace)).finally(() => (isSettled = true));
  const outline = async () => assert.ok(await client.ask('documentSymbol', CONTEXT), 'the server gave no outline');
  let longest = 0;
  while (!isSettled) {
    longest = Math.max(longest, await elapsed(outline));
    await setTimeout(2);
  }
  await client.stop();
  return { longest, whole: await whole };
}

export const discovery: Row = async ({ rounds }) => {
  const workspace = onDisk(together(csfRoots(1), unrelatedFiles(100_000)));
  const [ours, theirs] = await medians(rounds * 2, [() => check(workspace).ms, find(workspace, 'cos-context.md')]);
  const [starts] = await interleave(rounds, [() => waitsDuringStart(workspace)]);
  return [
    { work: '`check` of one CSF root among 100,000 other files', ours, against: '`find`', theirs, goal: { atMost: 3 } },
    {
      work: 'The longest wait for an answer while the server walks them',
      ours: median(starts.map(({ longest }) => longest)),
      against: 'its whole first check',
      theirs: median(starts.map(({ whole }) => whole)),
      goal: { atMost: 0.5 },
    },
  ];
};
