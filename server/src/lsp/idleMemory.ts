/** Shrinks the heap of an idle server. V8 would keep what a burst of work needed for minutes: half of the process. */
import type * as Inspector from 'node:inspector';

const QUIET_MS = 5000;
/** A collection holds up the server for some tenths of a second, so it waits until there is this much to gain. */
const WORTHWHILE_BYTES = 24 * 1024 * 1024;

/** Forces a garbage collection. Only the inspector can, without a V8 flag; a session in the process opens no port. */
function shrinkHeap(onDone: () => void): void {
  try {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- Loading it throws in a Node built without it.
    const session = new (require('node:inspector') as typeof Inspector).Session();
    session.connect();
    session.post('HeapProfiler.collectGarbage', () =>
      // V8 is still using the session during this callback.
      setImmediate(() => {
        session.disconnect();
        onDone();
      }),
    );
  } catch {
    // Without the inspector, the server just keeps its larger heap.
  }
}

/** Gives memory back to the system when the server has been left alone. */
export class IdleMemory {
  #settledSize = process.memoryUsage.rss();
  #timer: NodeJS.Timeout | undefined;

  noteWork(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (process.memoryUsage.rss() < this.#settledSize + WORTHWHILE_BYTES) return;
      shrinkHeap(() => (this.#settledSize = process.memoryUsage.rss()));
    }, QUIET_MS).unref();
  }
}
