/** The entry of `dist/cli.js`. Keep it small: it has no code cache, so it is compiled anew on every start. */
import { loadBundle } from '../core/runtime/codeCache';
import { tuneServerHeap } from '../core/runtime/serverHeap';
import type * as Entry from './start';

tuneServerHeap();
const args = process.argv.slice(2);
// A hook is known with its flags in front too: any other wrong call exits with 2, which a host reads as "block".
const word = args.find((each, index) => !each.startsWith('-') && !/^--(?:lang|host|as)$/.test(args[index - 1] ?? ''));
const command = /^[a-z]+$/.exec(word ?? '')?.[0];
// A hook runs twice for each tool call, and mostly has nothing to do. So it has a small bundle of its own.
const isHook = command === 'hook' && !args.includes('--help') && !args.includes('-h');
const { start } = loadBundle(`${__dirname}/${isHook ? 'hook' : 'main'}.js`, command) as Pick<typeof Entry, 'start'>;
void start();
