import { medians } from '../measure/interleave';
import { biome, eslint, tsc } from '../measure/peers';
import { check } from '../measure/processes';
import { profiles as generated } from '../workspaces/profiles';
import { kilobytes, namesIn } from '../workspaces/sample';
import { onDisk } from '../workspaces/scratch';
import { WITHOUT_CACHE, type Row } from './row';

export const profiles: Row = async ({ rounds, real }) => {
  const workspace = onDisk(real.profile ?? generated());
  const names = namesIn(workspace, '.profile.tsx');
  const [ours, uncached, ofEslint, ofTsc, ofBiome] = await medians(rounds * 2, [
    () => check(workspace).ms,
    () => check(workspace, WITHOUT_CACHE).ms,
    ...[eslint, tsc, biome].map((peer) => peer(workspace, names)),
  ]);
  const work = `Cold \`check\` of ${names.length} ${real.profile ? 'real ' : ''}profiles (${kilobytes(workspace, names)} KB)`;
  return [
    {
      work,
      ours,
      against: 'ESLint with typescript-eslint',
      theirs: ofEslint,
      goal: { timesFaster: real.profile ? 5.7 : 5 },
    },
    { work, ours, against: '`tsc --noEmit`', theirs: ofTsc, goal: { timesFaster: 3 } },
    { work, ours, against: 'Biome', theirs: ofBiome },
    { work: 'The same with no code cache', ours: uncached, against: '`tsc --noEmit`', theirs: ofTsc },
  ];
};
