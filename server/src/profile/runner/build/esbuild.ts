/** esbuild as WebAssembly, in this process: one package for every platform, and no `node` needed on the PATH. */
/* eslint-disable @typescript-eslint/no-require-imports -- Loaded on first use. */
import * as fs from 'node:fs';
import type * as V8 from 'node:v8';
import type * as Esbuild from 'esbuild-wasm';
import { distPath } from '../../../core/runtime/distribution';

declare const WebAssembly: { compile(bytes: Uint8Array): Promise<object> };

let started: Promise<typeof Esbuild> | undefined;
let running = 0;

async function start(): Promise<typeof Esbuild> {
  // The Node entry of esbuild-wasm spawns `node`. The browser's does not, and only wants this global.
  Reflect.set(globalThis, 'self', Reflect.get(globalThis, 'self') ?? globalThis);
  const esbuild = require('esbuild-wasm/lib/browser.js') as typeof Esbuild;
  const wasmModule = await WebAssembly.compile(fs.readFileSync(distPath('lib/esbuild.wasm')));
  await esbuild.initialize({ wasmModule, worker: false });
  return esbuild;
}

/**
 * Runs `work` with V8's background optimising of WebAssembly limited to one function. Otherwise V8 spends seconds on
 * esbuild, far more than all our builds take, and the process cannot exit until it is done. The limit is lifted
 * afterwards, because a code cache is only accepted under the flags that it was written with.
 */
async function withoutOptimising<Result>(work: () => Promise<Result>): Promise<Result> {
  const { setFlagsFromString } = require('node:v8') as typeof V8;
  if (running++ === 0) setFlagsFromString('--wasm-tier-up-filter=0');
  try {
    return await work();
  } finally {
    if (--running === 0) setFlagsFromString('--wasm-tier-up-filter=-1');
  }
}

export type Outcome = Pick<Esbuild.BuildResult, 'errors' | 'warnings'> &
  Partial<Pick<Esbuild.BuildResult, 'outputFiles'>>;

/** Runs esbuild and returns the faults in the source. If esbuild itself breaks down, it throws and restarts later. */
export async function buildWithEsbuild(options: Esbuild.BuildOptions): Promise<Outcome> {
  const instance = (started ??= start());
  try {
    return await withoutOptimising(async () => (await instance).build(options));
  } catch (error) {
    if (error instanceof Error && 'errors' in error) return error as Esbuild.BuildFailure;
    // After a stack overflow, its runtime would fail every later build.
    if (started === instance) {
      started = undefined;
      await instance.then((esbuild) => esbuild.stop());
    }
    throw error;
  }
}
