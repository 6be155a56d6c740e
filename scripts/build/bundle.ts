import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { build, type BuildOptions } from 'esbuild';

export const ROOT = path.resolve(__dirname, '../..');
export const DIST = path.join(ROOT, 'dist');

/** The folders of the packages whose code is in `dist/`, for their licence notices. */
export const shippedPackages = new Set<string>();

/** Writes a file into `dist/`. It goes by a rename, so that a running test never reads half a file. */
export function emit(name: string, content: string | Uint8Array, mode?: number): void {
  const file = path.join(DIST, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(`${file}.tmp`, content, { mode });
  fs.renameSync(`${file}.tmp`, file);
}

/** Bundles one entry, for Node unless `options` say otherwise, and returns the code. */
export async function bundleText(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    // The UMD build of jsonc-parser cannot be bundled.
    mainFields: ['module', 'main'],
    minify: !process.env.AGENT_CONTRACTS_DEBUG,
    legalComments: 'none',
    define: { __DIST__: '__dirname' },
    logLevel: 'warning',
    ...options,
    metafile: true,
    write: false,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder) shippedPackages.add(path.resolve(ROOT, folder));
  }
  return outputFiles.map(({ text }) => text).join('');
}

export async function bundle(entry: string, name: string, options: BuildOptions = {}): Promise<void> {
  emit(name, await bundleText(entry, options));
}

/** Writes a bundle for `loadBundle`: all ASCII, which reads fastest, and headed by the digest that names its cache. */
export async function cachedBundle(entry: string, name: string, options: BuildOptions = {}): Promise<void> {
  // esbuild escapes strings and names, but leaves regular expressions as they are.
  const code = (await bundleText(entry, options)).replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  emit(name, `// ${createHash('sha256').update(code).digest('hex').slice(0, 16)}\n${code}`);
}
