/** Starts the child that runs a profile. A child serves one run, and knows of no profile until then. */
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { canonical } from '../../../core/paths';
import { distPath } from '../../../core/runtime/distribution';
import { crypto } from '../../../core/runtime/libraries';
import { CHANNEL_FD } from '../childMessages';
import { ProcessTree } from './processTree';

const REPEATABLE_ENVIRONMENT = { TZ: 'UTC', LC_ALL: 'en_US.UTF-8' };
const SPARE_MS = 60_000;

export interface Child {
  readonly tree: ProcessTree;
  readonly channel: Socket;
  /** The child's temporary folder. The child makes it, so that it never exists with nobody to remove it. */
  readonly folder: string;
}

let spare: { readonly child: Child; readonly expiry: NodeJS.Timeout } | undefined;

function start(environment: NodeJS.ProcessEnv = {}): Child {
  const folder = canonical(`agent-contracts-run-${crypto.randomUUID()}`, tmpdir());
  const tree = new ProcessTree(process.execPath, [distPath('profile-child.js'), folder, String(process.pid)], {
    // Windows cannot move a process's working folder, so a waiting child must not use one of the user's.
    cwd: distPath('.'),
    // In an editor our executable is Electron, and no `node` need be installed.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', ...environment },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const channel = tree.root.stdio[CHANNEL_FD] as Socket;
  // A broken pipe means that the child has ended, which the tree reports.
  channel.on('error', () => undefined);
  return { tree, channel, folder };
}

/** The handles of a child that keep our own process alive for as long as the child lives. */
function handlesOf({ tree: { root } }: Child): Pick<Socket, 'ref' | 'unref'>[] {
  return [root, ...root.stdio.filter((stream) => stream !== null)] as Socket[];
}

/**
 * Starts the next run's child now. Its start-up is a third of a preview, and an author who previews twice will do so
 * again. It ends unused after a minute, or with our process.
 */
export function keepSpareChild(): void {
  if (spare && !spare.child.tree.hasEnded) return;
  const child = start();
  for (const handle of handlesOf(child)) handle.unref();
  spare = { child, expiry: setTimeout(() => child.tree.end({ reason: 'finished' }), SPARE_MS).unref() };
}

/** The spare child, or a new one. A repeatable child is always new, with a fixed time zone and locale. */
export function takeChild(isRepeatable: boolean): Child {
  if (isRepeatable) return start(REPEATABLE_ENVIRONMENT);
  if (!spare || spare.child.tree.hasEnded) return start();
  const { child, expiry } = spare;
  spare = undefined;
  clearTimeout(expiry);
  for (const handle of handlesOf(child)) handle.ref();
  return child;
}
