import * as fs from 'node:fs';
import type { Nodes } from 'mdast';
import { remark } from 'remark';
import { ROOT } from '../support/workspace';

const inDocs = fs.readdirSync(`${ROOT}/docs`, { recursive: true, encoding: 'utf8' }).map((name) => `docs/${name}`);

/** Every Markdown page of the project, by its path from the root. */
export const PAGES = [...fs.readdirSync(ROOT), ...inDocs]
  .filter((name) => name.endsWith('.md'))
  .map((name) => name.replaceAll('\\', '/'));

function flatten(node: Nodes): Nodes[] {
  return [node, ...('children' in node ? node.children.flatMap(flatten) : [])];
}

const parsed = new Map<string, Nodes[]>();

/** A page's nodes, in the order of its text. */
export function nodesOf(page: string): Nodes[] {
  if (!parsed.has(page)) parsed.set(page, flatten(remark().parse(fs.readFileSync(`${ROOT}/${page}`, 'utf8'))));
  return parsed.get(page)!;
}

export function textOf(node: Nodes): string {
  return flatten(node)
    .map((each) => ('value' in each ? each.value : ''))
    .join('');
}

/** Those of its links and pictures. */
export function urlsIn(markdown: string): string[] {
  return flatten(remark().parse(markdown)).flatMap((node) => ('url' in node ? node.url : []));
}
