/** `dist/profile-watchdog.js`: a second thread of the child, which still runs when the profile is stuck in a loop. */
import { MAX_MEMORY_MIB } from '../process/protocol';
import { abandon, PARENT_ID } from './abandon';
import { send } from './channel';

const INTERVAL_MS = 25;

function hasParent(): boolean {
  // Elsewhere an orphan gets a new parent. Windows keeps the old id.
  if (process.platform !== 'win32') return process.ppid === Number(PARENT_ID);
  try {
    return process.kill(Number(PARENT_ID), 0);
  } catch {
    return false;
  }
}

setInterval(() => {
  if (!hasParent()) abandon();
  // Unlike a heap limit, this counts buffers too.
  else if (process.memoryUsage.rss() > MAX_MEMORY_MIB * 1024 * 1024) send({ outOfMemory: true });
}, INTERVAL_MS);
