import { interleave, median, percentile } from '../measure/interleave';
import { bareNode } from '../measure/processes';
import { settledServer } from '../measure/server';
import { typist, TYPOS } from '../measure/typist';
import { twentyFiles, twoThousandFiles } from '../workspaces/mixed';
import { onDisk } from '../workspaces/scratch';
import { BARE_NODE, type Comparison, type Row } from './row';

/** "No slower", with room for the noise between two processes that do the same work. */
const NO_SLOWER = { atMost: 1.1 };

export const typing: Row = async ({ rounds }) => {
  const servers = await Promise.all([twentyFiles(), twoThousandFiles()].map(onDisk).map(settledServer));
  const comparisons: Comparison[] = [];
  for (const typo of TYPOS) {
    const typists = await Promise.all(servers.map((server) => typist(server, typo)));
    const [bare, few, many] = await interleave(rounds * 60, [bareNode, ...typists]);
    const work = `Edit to diagnostics in ${typo.document}, among 2,000 files`;
    comparisons.push(
      {
        work: `${work}, 95th percentile`,
        ours: percentile(many, 95),
        against: BARE_NODE,
        theirs: median(bare),
        goal: { atMost: 0.35 },
      },
      { work: 'The same, median', ours: median(many), against: 'among 20 files', theirs: median(few), goal: NO_SLOWER },
    );
  }
  await Promise.all(servers.map((server) => server.stop()));
  return comparisons;
};
