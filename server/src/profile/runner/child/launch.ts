/** The entry of `dist/profile-child.js`. Its arguments are its temporary folder and its parent's process id. */
import { loadBundle, writeCodeCaches } from '../../../core/runtime/codeCache';
import type * as Main from './main';

const { start } = loadBundle(`${__dirname}/profile-runtime.js`) as typeof Main;
start({ importFile: (url) => import(url), writeCodeCaches });
