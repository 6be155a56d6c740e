/** `dist/profile-watchdog.js`: a second thread of the child, which still runs when the profile is stuck in a loop. */
import { MAX_MEMORY_MIB } from '../childMessages';
import { send } from './channel';
import { abandon, hasParent } from './lifetime';

const INTERVAL_MS = 25;

setInterval(() => {
  if (!hasParent()) abandon();
  // Unlike a heap limit, the resident size counts buffers too.
  else if (process.memoryUsage.rss() > MAX_MEMORY_MIB * 1024 * 1024) send({ outOfMemory: true });
}, INTERVAL_MS);
