import assert from 'node:assert/strict';
import { medians } from '../measure/interleave';
import { CLI, node } from '../measure/processes';
import { unrelatedFiles } from '../workspaces/mixed';
import { times, together, type Sample } from '../workspaces/sample';
import { onDisk, type Workspace } from '../workspaces/scratch';
import type { Row } from './row';

const LINES_A_FOLDER = 50;

/** A profile with one directory tree. In each of its folders, one of the files is missing. */
function projectWithTree(lines: number): Sample {
  const folders = times(lines / LINES_A_FOLDER, (index) => `module${index}`);
  const names = times(LINES_A_FOLDER - 1, (index) => `file${index}.ts`);
  const tree = folders.flatMap((folder) => [`├── ${folder}/`, ...names.map((name) => `│   ├── ${name}  # 说明`)]);
  const sources = folders.flatMap((folder) => names.slice(1).map((name) => [`${folder}/${name}`, '']));
  const files = {
    ...Object.fromEntries(sources),
    '.gitignore': 'dist/\n*.log\n',
    '.devcodex/profile/02-架构约束.md': `# 架构约束\n\n\`\`\`\n${tree.join('\n')}\n\`\`\`\n`,
  };
  return { files, checked: 1, faults: [] };
}

/** `config --truth` looks for no other files of ours, so its time is that of the claims. */
function reconcile({ root }: Workspace, lines: number) {
  const { ms, stdout } = node([CLI, 'config', '--truth', '--json'], root);
  const statuses: string[] = JSON.parse(stdout).truth.map(({ status }: { status: string }) => status);
  const stale = statuses.filter((status) => status === 'stale-profile');
  assert.deepEqual([statuses.length, stale.length], [lines, lines / LINES_A_FOLDER]);
  return ms;
}

export const truth: Row = async ({ rounds }) => {
  const crowded = onDisk(together(projectWithTree(5000), unrelatedFiles(100_000)));
  const alone = onDisk(projectWithTree(5000));
  const small = onDisk(projectWithTree(500));
  const [ours, withoutOthers, tenth] = await medians(rounds * 2, [
    () => reconcile(crowded, 5000),
    () => reconcile(alone, 5000),
    () => reconcile(small, 500),
  ]);
  const work = '`config --truth` of a 5,000-line tree among 100,000 other files';
  return [
    { work, ours, against: 'with no other files', theirs: withoutOthers, goal: { atMost: 1.2 } },
    { work: 'The same', ours, against: 'a 500-line tree', theirs: tenth, goal: { atMost: 11 } },
  ];
};
