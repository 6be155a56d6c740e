import { medians } from '../measure/interleave';
import { markdownlint } from '../measure/peers';
import { check } from '../measure/processes';
import { csfRoots } from '../workspaces/csf';
import { devcodexWorkspace } from '../workspaces/devcodex';
import { kilobytes, namesIn, together } from '../workspaces/sample';
import { onDisk } from '../workspaces/scratch';
import type { Row } from './row';

export const markdown: Row = async ({ rounds }) => {
  const workspace = onDisk(together(devcodexWorkspace(200), csfRoots(20)));
  const names = namesIn(workspace, '.md');
  const [ours, theirs] = await medians(rounds, [() => check(workspace).ms, markdownlint(workspace, names.length)]);
  const size = `${names.length} Markdown files, ${(kilobytes(workspace, names) / 1000).toFixed(1)} MB`;
  const work = `\`check\` of 200 DevCodex projects and 20 CSF roots (${size})`;
  return [{ work, ours, against: 'markdownlint-cli2', theirs, goal: { timesFaster: 5 } }];
};
