/** esbuild as WebAssembly, in this process: one package for every platform, and no `node` needed on the PATH. */
import * as fs from 'node:fs';
import type * as Esbuild from 'esbuild-wasm';
import { distPath } from '../../../core/distribution';

declare const WebAssembly: { compile(bytes: Uint8Array): Promise<object> };

let started: Promise<typeof Esbuild> | undefined;

async function start(): Promise<typeof Esbuild> {
  // The Node entry of esbuild-wasm spawns `node`. The browser's does not, and only wants this global.
  Reflect.set(globalThis, 'self', Reflect.get(globalThis, 'self') ?? globalThis);
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Loaded on first use.
  const esbuild = require('esbuild-wasm/lib/browser.js') as typeof Esbuild;
  const wasmModule = await WebAssembly.compile(fs.readFileSync(distPath('lib/esbuild.wasm')));
  await esbuild.initialize({ wasmModule, worker: false });
  return esbuild;
}

export function loadEsbuild(): Promise<typeof Esbuild> {
  return (started ??= start());
}
