import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { medians } from '../measure/interleave';
import { bareNode } from '../measure/processes';
import { elapsed, settledServer } from '../measure/server';
import { profiles } from '../workspaces/profiles';
import { kilobytes, namesIn } from '../workspaces/sample';
import { onDisk } from '../workspaces/scratch';
import { BARE_NODE, type Row } from './row';

/** An author does not save twice at once, and what the server does after a preview must not slow the bare Node. */
const PAUSE_MS = 400;

export const preview: Row = async ({ rounds, real }) => {
  const workspace = onDisk(real.profile ?? profiles());
  const size = (name: string) => kilobytes(workspace, [name]);
  const [target] = namesIn(workspace, '.profile.tsx').sort((a, b) => size(b) - size(a));
  const server = await settledServer(workspace);
  await server.open(target);
  const render = async () => {
    const answer = await server.request('agentContracts/run', {
      name: 'profile preview',
      input: { target },
      cwd: workspace.root,
    });
    assert.ok(answer.result?.systemPrompt, `the preview gave no prompt: ${JSON.stringify(answer.error)}`);
  };
  const again = async (isEdited: boolean) => {
    if (isEdited)
      await server.change(target, `${server.text(target)}// One more line.\n`).then(() => server.save(target));
    const ms = await elapsed(render);
    await setTimeout(PAUSE_MS);
    return ms;
  };
  const [theirs, unchanged, edited] = await medians(rounds * 3, [bareNode, () => again(false), () => again(true)]);
  await server.stop();
  const bare = { against: BARE_NODE, theirs, goal: { atMost: 2.5 } };
  return [
    {
      work: `Repeated preview of the largest ${real.profile ? 'real ' : ''}profile (${size(target)} KB)`,
      ours: unchanged,
      ...bare,
    },
    { work: 'The same after an edit and a save', ours: edited, ...bare },
  ];
};
