import assert from 'node:assert/strict';
import { medians } from '../measure/interleave';
import { CLI, node } from '../measure/processes';
import { profiles } from '../workspaces/profiles';
import { kilobytes, namesIn } from '../workspaces/sample';
import { onDisk, writeFiles } from '../workspaces/scratch';
import type { Row } from './row';

const COUNT = 20;

export const profileTests: Row = async ({ rounds, real }) => {
  const workspace = onDisk(real.profile ?? profiles());
  const size = (name: string) => kilobytes(workspace, [name]);
  const [target] = namesIn(workspace, '.profile.tsx').sort((a, b) => size(b) - size(a));
  const tests = Array.from({ length: COUNT }, (_, index) => ({
    name: `test ${index}`,
    message: `Message ${index}`,
    expect: { omits: ['No prompt says this.'], maxTokens: 1_000_000, snapshot: true },
  }));
  writeFiles(workspace.root, { [target.replace(/tsx$/, 'test.json')]: JSON.stringify({ version: 1, tests }) });
  const run = (wanted: string, ...args: string[]) => {
    const { ms, status, stdout, stderr } = node([CLI, 'profile', ...args, target, '--lang', 'en'], workspace.root);
    assert.ok(status === 0 && stdout.includes(wanted), stdout + stderr);
    return ms;
  };
  const allOk = `${COUNT} of ${COUNT} ok`;
  run(allOk, 'test', '--update');
  const [ours, theirs] = await medians(rounds, [() => run(allOk, 'test'), () => run('Total:', 'preview')]);
  const work = `${COUNT} snapshot tests of the largest ${real.profile ? 'real ' : ''}profile (${size(target)} KB)`;
  return [{ work, ours, against: 'One cold preview', theirs, goal: { atMost: 2 } }];
};
