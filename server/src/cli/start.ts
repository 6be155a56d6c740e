/** The entry of `dist/main.js`. It evaluates nothing by itself, because a hook wants the engine without the command line. */
/* eslint-disable @typescript-eslint/no-require-imports */
import type * as Service from '../service';

export function loadService(): typeof Service {
  return require('../service') as typeof Service;
}

/** For the code cache. */
export function partsUsed(): Iterable<string> {
  return loadService().registry.used;
}

export async function start(): Promise<void> {
  const { main } = await import('./main');
  const { processIo } = await import('./processIo');
  // Once nothing is left to do, this saves the time in which Node would take the heap apart.
  process.once('beforeExit', () => process.exit());
  process.exitCode = await main(process.argv.slice(2), processIo());
}
