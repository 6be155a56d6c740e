import { execFileSync } from 'node:child_process';
import * as path from 'node:path';

const ROOT = path.resolve(__dirname, '../../..');
export const VSIX = path.join(ROOT, '.cache/tested.vsix');
/** The folder that the VSIX was made from. */
export const EXTENSION_FOLDER = path.join(ROOT, '.cache/extension');

export function setup() {
  execFileSync(
    process.execPath,
    [path.join(ROOT, 'node_modules/tsx/dist/cli.mjs'), 'scripts/package.ts', '--out', VSIX],
    { cwd: ROOT },
  );
}
