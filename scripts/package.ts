/**
 * Makes the VSIX, from a folder that holds only what ships. `--out FILE` names it, and `--repository URL` is where the
 * project is published, for the pictures and links of the extension's page.
 */
import * as fs from 'node:fs';
import * as path from 'node:path';
import { parseArgs } from 'node:util';
import { createVSIX } from '@vscode/vsce';
import { DIST, ROOT } from './build/bundle';

const STAGE = path.join(ROOT, '.cache/extension');
const PLUGIN = path.join(DIST, 'typescript-plugin');
const SHIPPED = [
  'dist',
  'docs',
  'media',
  'schemas',
  'snippets',
  'syntaxes',
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  'LICENSE',
  'package.nls.json',
  'package.nls.zh-cn.json',
];
/** Each README is also shipped under this name with its pictures and links, for the command Open the Manual. */
const MANUALS = { 'README.md': 'manual.md', 'README.zh-CN.md': 'manual.zh-CN.md' };
const MANUAL_NOTE = [
  '> The guides and their pictures are installed with the extension: run **Agent Contracts: Open the Manual**.',
  '> 中文手册随扩展一同安装：运行 **Agent Contracts: 打开手册**（Open the Manual）。',
].join('\n');
const MAX_BYTES = 10_000_000;

type Manifest = Record<string, unknown> & { name: string; version: string };

function readManifest(folder: string): Manifest {
  return JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8')) as Manifest;
}

function readPage(name: string): string {
  return fs.readFileSync(path.join(ROOT, name), 'utf8');
}

/**
 * Removes pictures and local links, which work on the extension's page only if they are on the web. It is for a build
 * with no repository: given one, vsce points them there.
 */
function withoutLocalLinks(markdown: string): string {
  return markdown
    .replace(/^!\[.*\]\(.*\)\n+|^\[[^\]]*\]\(README\.[^)]*\)\n+/gm, '')
    .replace(/\[([^\]]*)\]\((?!https:|#)[^)]*\)/g, '$1');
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
  for (const [readme, manual] of Object.entries(MANUALS)) {
    fs.writeFileSync(path.join(STAGE, manual), readPage(readme).replace(/\]\(README\./g, '](manual.'));
  }
  fs.writeFileSync(path.join(STAGE, 'README.md'), readPage('README.md').replace('\n', `\n\n${MANUAL_NOTE}\n`));
  for (const page of repository === undefined ? ['README.md', 'CHANGELOG.md'] : []) {
    fs.writeFileSync(path.join(STAGE, page), withoutLocalLinks(fs.readFileSync(path.join(STAGE, page), 'utf8')));
  }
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
