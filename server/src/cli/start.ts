/** The entry of `dist/main.js`. Loading it runs nothing, because a hook wants the engine without the command line. */
/* eslint-disable @typescript-eslint/no-require-imports */
import type * as Service from '../service';

export function loadService(): typeof Service {
  return require('../service') as typeof Service;
}

/** The families that this run has used, so that `loadBundle` knows when to extend its code cache. */
export function partsUsed(): Iterable<string> {
  return loadService().registry.used;
}

export async function start(): Promise<void> {
  const { main } = await import('./main');
  const { processIo } = await import('./processIo');
  // Exit as soon as nothing is left to do, which saves the time that Node would spend freeing the heap.
  process.once('beforeExit', () => process.exit());
  process.exitCode = await main(process.argv.slice(2), processIo());
}
