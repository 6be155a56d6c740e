import { interleave, median } from '../measure/interleave';
import { PROBE_FLAGS, reportedMemory } from '../measure/memory';
import { check } from '../measure/processes';
import { csfRoots } from '../workspaces/csf';
import { devcodexProject, devcodexWorkspace } from '../workspaces/devcodex';
import { profiles } from '../workspaces/profiles';
import { onDisk, type Workspace } from '../workspaces/scratch';
import type { Comparison, Row } from './row';

/** The sizes are large, so that the start of the process cannot hide work that grows faster than its input. */
const DIMENSIONS = [
  { things: 'profile files', few: 70, make: profiles },
  { things: 'inbox entries', few: 1000, make: (entries: number) => csfRoots(1, entries) },
  { things: 'inventory rows', few: 1000, make: devcodexProject },
  { things: 'DevCodex projects', few: 100, make: devcodexWorkspace },
];

function cost(workspace: Workspace) {
  const { ms, stderr } = check(workspace, { nodeFlags: PROBE_FLAGS });
  return { ms, peak: reportedMemory(stderr).peak };
}

export const scaling: Row = async ({ rounds }) => {
  const comparisons: Comparison[] = [];
  for (const { things, few, make } of DIMENSIONS) {
    const workspaces = [few, few * 10].map((count) => onDisk(make(count)));
    const [small, large] = await interleave(
      rounds,
      workspaces.map((workspace) => () => cost(workspace)),
    );
    const compare = (figure: 'ms' | 'peak') => ({
      ours: median(large.map((each) => each[figure])),
      against: `${few.toLocaleString('en')} ${things}`,
      theirs: median(small.map((each) => each[figure])),
      goal: { atMost: 11 },
    });
    comparisons.push(
      { work: `\`check\` of ${(few * 10).toLocaleString('en')} ${things}`, ...compare('ms') },
      { work: 'Its peak memory', unit: 'MB', ...compare('peak') },
    );
  }
  return comparisons;
};
