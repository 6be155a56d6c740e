/**
 * Makes the VSIX, from a folder that holds only what ships. `--out FILE` names it, and `--repository URL` is where the
 * project is published, for the pictures and links of the extension's page.
 */
import * as fs from 'node:fs';
import * as path from 'node:path';
import { parseArgs } from 'node:util';
import { createVSIX } from '@vscode/vsce';
import { DIST, ROOT } from './build/bundle';
import { writeExtensionPage, writeManual } from './build/shippedPages';

const STAGE = path.join(ROOT, '.cache/extension');
const PLUGIN = path.join(DIST, 'typescript-plugin');
const SHIPPED = [
  'dist',
  'docs',
  'media',
  'schemas',
  'snippets',
  'syntaxes',
  'LICENSE',
  'package.nls.json',
  'package.nls.zh-cn.json',
];
const MAX_BYTES = 10_000_000;

type Manifest = Record<string, unknown> & { name: string; version: string };

function readManifest(folder: string): Manifest {
  return JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8')) as Manifest;
}

function stage(repository: string | undefined): Manifest {
  fs.rmSync(STAGE, { recursive: true, force: true });
  const filter = (source: string): boolean => source !== PLUGIN;
  for (const name of SHIPPED) fs.cpSync(path.join(ROOT, name), path.join(STAGE, name), { recursive: true, filter });
  // The TypeScript server finds a plugin only as a package in `node_modules`.
  const plugin = readManifest(PLUGIN);
  fs.cpSync(PLUGIN, path.join(STAGE, 'node_modules', plugin.name), { recursive: true });
  const { scripts, devDependencies, files, bin, ...manifest } = readManifest(ROOT);
  fs.writeFileSync(
    path.join(STAGE, 'package.json'),
    JSON.stringify(
      {
        ...manifest,
        repository: repository && { type: 'git', url: repository },
        dependencies: { [plugin.name]: plugin.version },
      },
      undefined,
      2,
    ),
  );
  writeManual(STAGE);
  writeExtensionPage(STAGE, repository !== undefined);
  fs.writeFileSync(path.join(STAGE, '.vscodeignore'), '.vscodeignore\nmedia/icon.svg\n');
  return manifest;
}

async function main(): Promise<void> {
  const { values } = parseArgs({ options: { out: { type: 'string' }, repository: { type: 'string' } } });
  const { name, version } = stage(values.repository);
  const packagePath = path.resolve(values.out ?? path.join(ROOT, `${name}-${version}.vsix`));
  await createVSIX({ cwd: STAGE, packagePath, allowMissingRepository: true, useYarn: false });
  const { size } = fs.statSync(packagePath);
  if (size > MAX_BYTES) throw new Error(`The VSIX has ${size} bytes, more than the ${MAX_BYTES} that we allow.`);
}

void main();
