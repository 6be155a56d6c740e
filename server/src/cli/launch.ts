/** `dist/cli.js`. It stays this small because it is the only code that is compiled anew on every start. */
import { loadBundle } from '../core/runtime/codeCache';
import { tuneServerHeap } from '../core/runtime/serverHeap';
import type * as Main from './start';

tuneServerHeap();
const command = /^[a-z]+$/.exec(process.argv[2] ?? '')?.[0];
const { start } = loadBundle(`${__dirname}/main.js`, command) as typeof Main;
void start();
