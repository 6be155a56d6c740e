/** Builds `dist/`. With `--quick` the libraries, which seldom change, are kept. */
import * as fs from 'node:fs';
import { bundle, DIST } from './build/bundle';
import { buildEngine, buildLibraries } from './build/engine';
import { writeNotices } from './build/notices';
import { buildPreviewPanel } from './build/previewPanel';
import { buildProfileRuntime } from './build/profileRuntime';
import { buildProfileTypes, buildTypescriptPlugin } from './build/profileTypes';

async function main(): Promise<void> {
  const isQuick = process.argv.includes('--quick') && fs.existsSync(`${DIST}/lib`);
  if (!isQuick) fs.rmSync(DIST, { recursive: true, force: true });
  await Promise.all([
    buildLibraries(),
    buildEngine(),
    buildProfileRuntime(),
    buildPreviewPanel(),
    buildTypescriptPlugin(),
    isQuick || buildProfileTypes(),
    bundle('client/src/extension.ts', 'extension.js', { external: ['vscode'] }),
  ]);
  if (!isQuick) writeNotices();
}

void main();
