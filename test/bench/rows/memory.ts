import { setTimeout } from 'node:timers/promises';
import { PROBE_FLAGS, reportedMemory } from '../measure/memory';
import { node } from '../measure/processes';
import { memoryOf, settledServer } from '../measure/server';
import { typist, TYPOS } from '../measure/typist';
import { twoThousandFiles } from '../workspaces/mixed';
import { onDisk, SCRATCH } from '../workspaces/scratch';
import { BARE_NODE, type Row } from './row';

/** The server gives memory back after five seconds of rest. */
const IDLE_MS = 10_000;
/** Before these, the heap still grows by the code that V8 compiles. */
const FIRST_EDITS = 1000;
const EDITS_PER_ROUND = 2000;
const PEAK_MB = 250;

export const memory: Row = async ({ rounds }) => {
  const edits = rounds * EDITS_PER_ROUND;
  const bare = reportedMemory(node([...PROBE_FLAGS, '-e', '0'], SCRATCH).stderr);
  const server = await settledServer(onDisk(twoThousandFiles()));
  const typists = await Promise.all(TYPOS.map((typo) => typist(server, typo)));
  const idleAfter = async (count: number) => {
    for (let edit = 0; edit < count; edit++) await typists[edit % typists.length]();
    await setTimeout(IDLE_MS);
    return memoryOf(server);
  };
  const idle = await idleAfter(0);
  const warm = await idleAfter(FIRST_EDITS);
  const last = await idleAfter(edits);
  await server.stop();
  const ofBare = { unit: 'MB', against: BARE_NODE, theirs: bare.resident, goal: { atMost: 4 } } as const;
  return [
    { work: 'Idle server with 2,000 files, resident memory', ours: idle.resident, ...ofBare },
    { work: `The same after ${edits.toLocaleString('en')} edits`, ours: last.resident, ...ofBare },
    {
      work: 'Its peak during those edits',
      unit: 'MB',
      ours: last.peak,
      against: 'the limit',
      theirs: PEAK_MB,
      goal: { atMost: 1 },
    },
    {
      work: 'Its live heap after those edits',
      unit: 'MB',
      ours: last.live,
      against: 'before them',
      theirs: warm.live,
      goal: { atMost: 1.1 },
    },
  ];
};
