/** `dist/profile-child.js`. Its arguments are its temporary folder and its parent's process id. */
import { loadBundle, writeCodeCaches } from '../../../core/runtime/codeCache';
import type * as Main from './main';

/** What code that comes from the code cache cannot do by itself. */
export interface Launcher {
  importFile(url: string): Promise<unknown>;
  writeCodeCaches(): void;
}

const { start } = loadBundle(`${__dirname}/profile-runtime.js`) as typeof Main;
start({ importFile: (url) => import(url), writeCodeCaches });
