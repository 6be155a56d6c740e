/** How V8 manages the heap of the language server. The effect of each flag is in `docs/performance.md`. */
import type * as V8 from 'node:v8';

const FLAGS = [
  // With memory to spare, V8 lets the heap grow to four times what is live before it collects.
  '--heap-growing-percent=30',
  // The first check keeps every model, so V8 would allocate later models as long-lived, though they last a keystroke.
  '--no-allocation-site-pretenuring',
];

/** V8 rejects a code cache that was made with other flags, so the server has caches of its own. */
export const IS_SERVER = process.argv[2] === 'lsp';

/** Sets V8's heap flags if this process is the language server. Call it before any bundle is loaded. */
export function tuneServerHeap(): void {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Every other command starts faster without it.
  if (IS_SERVER) (require('node:v8') as typeof V8).setFlagsFromString(FLAGS.join(' '));
}
