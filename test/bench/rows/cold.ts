import { medians } from '../measure/interleave';
import { bareNode, check } from '../measure/processes';
import { csfRoots } from '../workspaces/csf';
import { devcodexProject } from '../workspaces/devcodex';
import { onDisk } from '../workspaces/scratch';
import { BARE_NODE, WITHOUT_CACHE, type Row } from './row';

export const cold: Row = async ({ rounds, real }) => {
  const csf = onDisk(real.csf ?? csfRoots(1));
  const devcodex = onDisk(real.devcodex ?? devcodexProject());
  const [theirs, ofCsf, ofDevcodex, uncached] = await medians(rounds * 5, [
    bareNode,
    () => check(csf).ms,
    () => check(devcodex).ms,
    () => check(devcodex, WITHOUT_CACHE).ms,
  ]);
  const bare = { against: BARE_NODE, theirs };
  const goal = { atMost: 3 };
  return [
    { work: `Cold \`check\` of ${real.csf ? 'the real CSF files' : 'one CSF root'}`, ours: ofCsf, ...bare, goal },
    {
      work: `Cold \`check\` of ${real.devcodex ? 'the real DevCodex files' : 'one DevCodex project'}`,
      ours: ofDevcodex,
      ...bare,
      goal,
    },
    { work: 'The same with no code cache', ours: uncached, ...bare },
  ];
};
