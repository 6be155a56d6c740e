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

test.each(PAGES)('the links and pictures of %s lead somewhere', (page) => {
  const urls = nodesOf(page).flatMap((node) => (node.type === 'link' || node.type === 'image' ? node.url : []));
  expect(urls.filter((url) => !url.startsWith('https:') && !leadsSomewhere(page, url))).toEqual([]);
});
