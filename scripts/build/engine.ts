import type { Plugin } from 'esbuild';
import { bundleText, cachedBundle, emit, ROOT } from './bundle';
import { buildParser } from './parser';

const PARSER = 'typescript';

/** The libraries that get their own bundle in `dist/lib/`, by import specifier. Each loads on its first import. */
const LIBRARIES: Readonly<Record<string, { readonly name: string; readonly entry?: string }>> = {
  typescript: { name: PARSER },
  remark: { name: 'remark' },
  yaml: { name: 'yaml' },
  semver: { name: 'semver' },
  'smol-toml': { name: 'toml' },
  'iconv-lite': { name: 'iconv-lite' },
  '@exodus/bytes/encoding.js': { name: 'whatwg-encoding' },
  ajv: { name: 'ajv' },
  'esbuild-wasm/lib/browser.js': { name: 'esbuild' },
  'gpt-tokenizer/encoding/o200k_base': { name: 'o200k' },
  './mcpSdk': { name: 'mcp-sdk', entry: 'server/src/mcp/mcpSdk.ts' },
  'vscode-languageserver/node': { name: 'languageserver' },
};

export const separateLibraries: Plugin = {
  name: 'separate-libraries',
  setup(build) {
    build.onResolve({ filter: /./ }, ({ path }) =>
      Object.hasOwn(LIBRARIES, path) ? { path, namespace: 'library' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'library' }, ({ path }) => ({
      resolveDir: `${ROOT}/server/src/core/runtime`,
      contents: `module.exports = require('./codeCache').loadBundle(__dirname + '/lib/${LIBRARIES[path]?.name}.js');`,
    }));
  },
};

export async function buildLibraries(): Promise<void> {
  await buildParser(`lib/${PARSER}.js`);
  const entries = Object.entries(LIBRARIES).filter(([, { name }]) => name !== PARSER);
  await Promise.all(entries.map(([specifier, { name, entry }]) => cachedBundle(entry ?? specifier, `lib/${name}.js`)));
}

/** Makes the hook's bundle load the engine from `main.js` on first use, so that it holds no copy of the engine. */
const serviceFromMain: Plugin = {
  name: 'service-from-main',
  setup(build) {
    build.onResolve({ filter: /^\.\.\/service$/ }, ({ path }) => ({ path, namespace: 'service' }));
    build.onLoad({ filter: /./, namespace: 'service' }, () => ({
      resolveDir: `${ROOT}/server/src/core/runtime`,
      contents: `module.exports = require('./codeCache').loadBundle(__dirname + '/main.js', 'hook').loadService();`,
    }));
  },
};

export async function buildEngine(): Promise<void> {
  await cachedBundle('server/src/hooks/main.ts', 'hook.js', {
    plugins: [serviceFromMain, separateLibraries],
    supported: { 'dynamic-import': false },
  });
  await cachedBundle('server/src/cli/start.ts', 'main.js', {
    plugins: [separateLibraries],
    supported: { 'dynamic-import': false },
  });
  emit('cli.js', `#!/usr/bin/env node\n${await bundleText('server/src/cli/launch.ts')}`, 0o755);
}
