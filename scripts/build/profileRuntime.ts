import * as fs from 'node:fs';
import { bundle, cachedBundle, emit, ROOT } from './bundle';
import { separateLibraries } from './engine';

const CHILD = 'server/src/profile/runner/child';

/** Builds what a profile run needs besides the engine: the child process, its watchdog thread, and esbuild. */
export async function buildProfileRuntime(): Promise<void> {
  emit('lib/esbuild.wasm', fs.readFileSync(`${ROOT}/node_modules/esbuild-wasm/esbuild.wasm`));
  await Promise.all([
    bundle(`${CHILD}/launch.ts`, 'profile-child.js'),
    cachedBundle(`${CHILD}/main.ts`, 'profile-runtime.js', { plugins: [separateLibraries] }),
    bundle(`${CHILD}/watchdog.ts`, 'profile-watchdog.js'),
  ]);
}
