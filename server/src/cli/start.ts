/** The entry of `dist/main.js`. A hook runs twice for each tool call, so it does not go through the command line's set-up. */
let parts: Iterable<string> = [];

/** For the code cache. */
export function partsUsed(): Iterable<string> {
  return parts;
}

function isHookCall(args: readonly string[]): boolean {
  const command = args.find((word, index) => !word.startsWith('--lang') && args[index - 1] !== '--lang');
  return command === 'hook' && !args.includes('--help') && !args.includes('-h');
}

export async function start(): Promise<void> {
  const args = process.argv.slice(2);
  if (isHookCall(args)) {
    const door = await import('../hooks/main');
    parts = door.partsUsed;
    // Work that was given up may still be running, and the input may never end.
    process.exit(await door.hook(args));
  }
  const { main } = await import('./main');
  parts = (await import('../service')).registry.used;
  // Once nothing is left to do, this saves the time in which Node would take the heap apart.
  process.once('beforeExit', () => process.exit());
  process.exitCode = await main(args, (await import('./processIo')).processIo());
}
