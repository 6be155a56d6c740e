/** The project's Markdown as the VSIX holds it, where no link or picture may be broken. */
import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Image, Link, Nodes } from 'mdast';
import { remark } from 'remark';
import { ROOT } from './bundle';

/** Open the Manual shows these copies. vsce rewrites a README and a changelog, renames them, and drops CONTRIBUTING.md. */
const COPIES: Readonly<Record<string, string>> = {
  'README.md': 'manual.md',
  'README.zh-CN.md': 'manual.zh-CN.md',
  'CHANGELOG.md': 'manual.changes.md',
  'CONTRIBUTING.md': 'manual.contributing.md',
};
const RENAMED: Readonly<Record<string, string>> = { ...COPIES, LICENSE: 'LICENSE.txt' };

const PAGE_NOTE = [
  '> For a tour, run **Welcome: Open Walkthrough…** and choose **Get Started with Agent Contracts**. For the guides and',
  '> their pictures, and to install the command line, run **Agent Contracts: Open the Manual**.',
  '>',
  '> 中文说明在本页下半部分。完整的中文手册：运行 **Agent Contracts: 打开手册**。',
].join('\n');
/** Whoever reads the extension's page has no use for the first, and the second is nothing but links. */
const INSTALL_SECTION = /^## (?:Install|安装)\n[^]*?(?=^## )/m;
const GUIDES_SECTION = /^## (?:Documentation|文档)\n[^]*?(?=^## )/m;
const LANGUAGE_LINK = /^\[[^\]]*\]\(README\.[^)]*\)\n+/m;

function read(page: string): string {
  return fs.readFileSync(path.join(ROOT, page), 'utf8');
}

function localLinksIn(node: Nodes): (Link | Image)[] {
  if (node.type === 'link' || node.type === 'image') return /^(?:https?:|#)/.test(node.url) ? [] : [node];
  return 'children' in node ? node.children.flatMap(localLinksIn) : [];
}

/** Where `urlFor` gives no URL, a link becomes its text and a picture goes. */
function relinked(markdown: string, urlFor: (url: string) => string | undefined): string {
  let result = markdown;
  for (const link of localLinksIn(remark().parse(markdown)).reverse()) {
    const [start, end] = [link.position?.start.offset, link.position?.end.offset];
    const written = markdown.slice(start, end);
    const label = written.slice(0, written.lastIndexOf(']('));
    const url = urlFor(link.url);
    const plain = link.type === 'link' ? label.slice(1) : '';
    result = result.slice(0, start) + (url === undefined ? plain : `${label}](${url})`) + result.slice(end);
  }
  return result;
}

/** Writes the READMEs and guides, with links only to what ships. */
export function writeManual(stage: string): void {
  const inDocs = fs.readdirSync(path.join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' });
  const guides = inDocs.filter((name) => name.endsWith('.md')).map((name) => `docs/${name.replaceAll('\\', '/')}`);
  for (const page of [...Object.keys(COPIES), ...guides]) {
    const folder = path.posix.dirname(page);
    const urlFor = (url: string): string | undefined => {
      const [file = ''] = url.split('#');
      const target = path.posix.join(folder, decodeURI(file));
      const renamed = RENAMED[target];
      if (renamed) return path.posix.relative(folder, renamed) + url.slice(file.length);
      return fs.existsSync(path.join(stage, target)) ? url : undefined;
    };
    fs.writeFileSync(path.join(stage, COPIES[page] ?? page), relinked(read(page), urlFor));
  }
}

/**
 * Writes the extension's page, in both languages, and its changelog. They can show only pictures and follow only links
 * that are on the web. vsce points them at the repository. With none they are taken out, since they would be broken.
 */
export function writeExtensionPage(stage: string, hasRepository: boolean): void {
  const linked = (markdown: string): string =>
    hasRepository ? markdown : relinked(markdown.replace(GUIDES_SECTION, ''), () => undefined);
  const part = (readme: string): string => linked(read(readme).replace(LANGUAGE_LINK, '').replace(INSTALL_SECTION, ''));
  const english = part('README.md').replace('\n', `\n\n${PAGE_NOTE}\n`);
  fs.writeFileSync(path.join(stage, 'README.md'), `${english}\n${part('README.zh-CN.md')}`);
  fs.writeFileSync(path.join(stage, 'CHANGELOG.md'), linked(read('CHANGELOG.md')));
}
