import * as fs from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/workspace';
import { nodesOf, PAGES, textOf } from './pages';

/** As GitHub makes them. */
function anchorsOf(page: string): string[] {
  const headings = nodesOf(page).filter(({ type }) => type === 'heading');
  return headings.map((heading) =>
    textOf(heading)
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function leadsSomewhere(page: string, url: string): boolean {
  const [file, anchor] = decodeURI(url).split('#');
  const target = file === '' ? page : posix.join(posix.dirname(page), file);
  return fs.existsSync(`${ROOT}/${target}`) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

function urlsOf(page: string): string[] {
  return nodesOf(page).flatMap((node) => ('url' in node ? node.url : []));
}

test.each(PAGES)('the links and pictures of %s lead somewhere', (page) => {
  expect(urlsOf(page).filter((url) => !url.startsWith('https:') && !leadsSomewhere(page, url))).toEqual([]);
});

const ENGLISH_ONLY = ['docs/architecture.md', 'docs/performance.md', 'docs/reference.md'];
const GUIDES = PAGES.filter((page) => posix.dirname(page) === 'docs');

test.each(GUIDES)('each README links %s, in its own language', (guide) => {
  const inChinese = ENGLISH_ONLY.includes(guide) ? guide : guide.replace('docs/', 'docs/zh-CN/');
  expect(urlsOf('README.md')).toContain(guide);
  expect(urlsOf('README.zh-CN.md')).toContain(inChinese);
});
