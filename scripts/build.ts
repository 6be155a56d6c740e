/** Builds `dist/`. */
import * as fs from 'node:fs';
import { bundle, DIST } from './build/bundle';
import { buildEngine, buildLibraries } from './build/engine';
import { writeNotices } from './build/notices';
import { buildPreviewPanel } from './build/previewPanel';
import { buildProfileRuntime } from './build/profileRuntime';
import { buildProfileTypes, buildTypescriptPlugin } from './build/profileTypes';

async function main(): Promise<void> {
  fs.rmSync(DIST, { recursive: true, force: true });
  await Promise.all([
    buildLibraries(),
    buildEngine(),
    buildProfileRuntime(),
    buildPreviewPanel(),
    buildTypescriptPlugin(),
    buildProfileTypes(),
    bundle('client/src/extension.ts', 'extension.js', { external: ['vscode'] }),
  ]);
  writeNotices();
}

void main();
