import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import * as path from 'node:path';
import type { Files, Sample } from './sample';

export interface Workspace extends Sample {
  readonly root: string;
}

/** Holds all that a run writes, and is removed when the process ends. */
export const SCRATCH = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'agent-contracts-bench-')));
process.once('exit', () => fs.rmSync(SCRATCH, { recursive: true, force: true }));
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(2));

export function writeFiles(root: string, files: Files) {
  const paths = Object.keys(files).map((name) => path.join(root, name));
  for (const folder of new Set(paths.map((file) => path.dirname(file)))) fs.mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(root, name), text);
}

export function onDisk(sample: Sample): Workspace {
  const root = fs.mkdtempSync(path.join(SCRATCH, 'workspace-'));
  writeFiles(root, sample.files);
  return { ...sample, root };
}
