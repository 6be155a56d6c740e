import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { urlsIn } from '../docs/pages';
import { ROOT, workspace } from '../support/workspace';

const { readZip } = createRequire(__filename)('@vscode/vsce/out/zip');

const REPOSITORY = 'https://github.com/owner/name';
const PAGE = ['extension/readme.md', 'extension/changelog.md'];

/** The files of a new VSIX, by their names in lower case. */
async function packaged(...flags: string[]): Promise<Map<string, Buffer>> {
  const vsix = workspace().path('made.vsix');
  const args = [`${ROOT}/node_modules/tsx/dist/cli.mjs`, 'scripts/package.ts', '--out', vsix, ...flags];
  execFileSync(process.execPath, args, { cwd: ROOT, stdio: 'pipe' });
  return readZip(vsix, () => true);
}

const isLocal = (url: string) => !/^(?:https:|#)/.test(url);

test("with no repository, the extension's page has nothing broken, and the manual links only to what ships", async () => {
  const files = await packaged();
  const [readme, changelog] = PAGE.map((page) => String(files.get(page)));
  expect(urlsIn(readme + changelog).filter(isLocal)).toEqual([]);
  expect(readme).toMatch(/Open the Manual[^]*Set Up Agents…[^]*设置 Agent…/);
  expect(readme).not.toContain('npm run package');

  const pages = [...files.keys()].filter((name) => /^extension\/(?:manual|docs\/).*\.md$/.test(name));
  const targets = pages.flatMap((page) =>
    urlsIn(String(files.get(page)))
      .filter(isLocal)
      .map((url) => posix.join(posix.dirname(page), decodeURI(url).split('#')[0]).toLowerCase()),
  );
  expect(targets).toContain('extension/docs/images/findings.png');
  // vsce changes the letter case of those two names, so a link to one breaks on Linux.
  expect(targets.filter((target) => !files.has(target) || PAGE.includes(target))).toEqual([]);
});

test("with a repository, the page's pictures and links lead to its files", async () => {
  const files = await packaged('--repository', REPOSITORY);
  const urls = PAGE.flatMap((page) => urlsIn(String(files.get(page))));
  expect(urls.filter(isLocal)).toEqual([]);
  expect(urls).toContain(`${REPOSITORY}/raw/HEAD/docs/images/findings.png`);
  expect(urls).toContain(`${REPOSITORY}/blob/HEAD/docs/zh-CN/agents.md`);
  const paths = urls.flatMap((url) => (url.startsWith(REPOSITORY) ? url.split('/HEAD/')[1].split('#')[0] : []));
  expect(paths.filter((path) => !fs.existsSync(`${ROOT}/${path}`))).toEqual([]);
});
