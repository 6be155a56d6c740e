/** TypeScript cut down to its parser. The whole compiler takes longer to load than 14 profiles take to parse. */
import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Plugin } from 'esbuild';
import { cachedBundle, ROOT } from './bundle';

/** TypeScript's own bundle marks where each of its source files begins. */
const SECTION = /^(?=\/\/ src\/\S+\.ts$)/m;
const LAST_OF_PARSER = 'compiler/parser';
/** Sections after the parser that are kept for the methods of nodes, such as `getStart`, and for diagnostic texts. */
const ALSO_KEPT = ['compiler/program', 'services/utilities', 'services/services'];
/** Stand-ins for three sections: the table of all exports, and two that would load modules of Node. */
const REPLACED: Readonly<Record<string, string>> = {
  'typescript/typescript': '',
  'compiler/sys': 'var sys;\n',
  'compiler/performanceCore': 'var timestamp = Date.now;\n',
};
/** Members that our source reads through a cast, so the search in `membersInUse` misses them. */
const INTERNALS = ['objectAllocator'];

function membersInUse(): string[] {
  const folder = path.join(ROOT, 'server/src');
  const uses = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => fs.readFileSync(path.join(folder, name), 'utf8'))
    .filter((text) => /import \{[^}]*\bts\b[^}]*\} from '.*\/libraries'/.test(text))
    .flatMap((text) => text.match(/(?<=(?<![\w.])ts\s*\.|\.\.\.ts\.)\w+/g) ?? []);
  return [...new Set([...uses, ...INTERNALS])].sort();
}

function withoutUnusedMessages(code: string): string {
  const used = new Set(code.match(/(?<=\bDiagnostics\.)\w+/g));
  return code.replace(/^ {2}(\w+): diag\(.*\),\n/gm, (line, name: string) => (used.has(name) ? line : ''));
}

/** The kept sections as a module exporting `members`. One outside them fails the build; esbuild drops unused code. */
function parserModule(source: string, members: readonly string[]): string {
  const [preamble = '', ...sections] = source.split(SECTION);
  const nameOf = (section: string): string => /src\/(\S+)\.ts/.exec(section)?.[1] ?? '';
  const last = sections.findIndex((section) => nameOf(section) === LAST_OF_PARSER);
  const kept = sections.map((section, index) => {
    const name = nameOf(section);
    return index <= last || ALSO_KEPT.includes(name) ? (REPLACED[name] ?? section) : '';
  });
  const helpers = preamble.slice(preamble.indexOf('"use strict"'));
  return `${helpers}${withoutUnusedMessages(kept.join(''))}\nexport { ${members.join(', ')} };`;
}

export async function buildParser(name: string): Promise<void> {
  const members = membersInUse();
  const cut: Plugin = {
    name: 'cut-typescript',
    setup(build) {
      build.onLoad({ filter: /[\\/]typescript\.js$/ }, (found) => ({
        contents: parserModule(fs.readFileSync(found.path, 'utf8'), members),
      }));
    },
  };
  // Copying the exports turns esbuild's getters into plain values. A tree walk reads many of them for each node.
  const footer = { js: 'module.exports = { ...module.exports };' };
  await cachedBundle('typescript', name, { plugins: [cut], footer });
}
