import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { medians, type Trial } from '../measure/interleave';
import { bareNode, CLI, node } from '../measure/processes';
import { csfRoots } from '../workspaces/csf';
import { devcodexProject } from '../workspaces/devcodex';
import { unrelatedFiles } from '../workspaces/mixed';
import { profiles } from '../workspaces/profiles';
import { namesIn, together, type Sample } from '../workspaces/sample';
import { onDisk, writeFiles, type Workspace } from '../workspaces/scratch';
import { BARE_NODE, type Row } from './row';

function repository(sample: Sample) {
  const workspace = onDisk(sample);
  execFileSync('git', ['init', '-q'], { cwd: workspace.root });
  return workspace;
}

function hook({ root }: Workspace, session: string, event: string, flags: string[] = []) {
  const tool = { tool_name: 'Edit', tool_input: { file_path: `${root}/dev/app.ts` } };
  const input = JSON.stringify({ session_id: session, cwd: root, ...tool });
  const run = node([CLI, 'hook', '--host', 'claude', event, ...flags], root, { AGENT_CONTRACTS_DEBUG: '1' }, input);
  assert.deepEqual([run.status, run.stderr], [0, ''], `the hook failed: ${run.stderr}`);
  return run;
}

/** The slower of a call's two hooks. Since silence proves nothing, the conversation's start must have seen the files. */
function idleCall(workspace: Workspace, session: string, flags: string[] = []): Trial {
  assert.match(hook(workspace, session, 'start', flags).stdout, /NeuroBook.*DevCodex.*CSF/);
  return () => {
    const runs = ['before', 'after'].map((event) => hook(workspace, session, event, flags));
    assert.deepEqual(
      runs.map(({ stdout }) => stdout),
      ['', ''],
    );
    return Math.max(...runs.map(({ ms }) => ms));
  };
}

/** Each edit imports another missing file, which the hook must tell. */
function profileEdit(workspace: Workspace): Trial {
  const [name] = namesIn(workspace, '.profile.tsx');
  let edits = 0;
  return () => {
    hook(workspace, 'edit', 'before');
    const missing = `./missing${++edits}`;
    writeFiles(workspace.root, { [name]: `${workspace.files[name]}\nimport "${missing}";\n` });
    const { ms, stdout } = hook(workspace, 'edit', 'after');
    assert.ok(stdout.includes(missing), `the hook did not tell of the edit: ${stdout}`);
    return ms;
  };
}

export const hooks: Row = async ({ rounds, real }) => {
  const ours = together(real.csf ?? csfRoots(1), real.devcodex ?? devcodexProject(), real.profile ?? profiles());
  const small = repository(ours);
  const large = repository(together(ours, unrelatedFiles(50_000)));
  const [theirs, idle, withRole, idleInLarge, edited] = await medians(rounds * 3, [
    bareNode,
    idleCall(small, 'idle'),
    idleCall(small, 'role', ['--as', 'dev']),
    idleCall(large, 'idle'),
    profileEdit(repository(ours)),
  ]);
  const bare = { against: BARE_NODE, theirs };
  const count = namesIn(ours, '.profile.tsx').length;
  return [
    { work: 'A hook when nothing has changed', ours: idle, ...bare, goal: { atMost: 2.5 } },
    { work: 'The same with a role, and a path to judge', ours: withRole, ...bare, goal: { atMost: 2.5 } },
    {
      work: 'A hook when nothing has changed, among 50,000 other files',
      ours: idleInLarge,
      ...bare,
      goal: { atMost: 4 },
    },
    { work: `A hook after an edit to one of ${count} profiles`, ours: edited, ...bare, goal: { atMost: 8 } },
  ];
};
