/** TypeScript cut down to its parser. The whole compiler takes longer to load than 14 profiles take to parse. */
import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Plugin } from 'esbuild';
import { cachedBundle, ROOT } from './bundle';

/** TypeScript's own bundle marks where each of its source files begins. */
const SECTION = /^(?=\/\/ src\/\S+\.ts$)/m;
const LAST_OF_PARSER = 'compiler/parser';
/** For the methods of nodes, such as `getStart`, and for the text of a diagnostic. */
const ALSO_KEPT = ['compiler/program', 'services/utilities', 'services/services'];
/** The table of all exports, and two sections that load modules of Node, with what stands in for them. */
const REPLACED: Readonly<Record<string, string>> = {
  'typescript/typescript': '',
  'compiler/sys': 'var sys;\n',
  'compiler/performanceCore': 'var timestamp = Date.now;\n',
};
/** Read through a cast, where the search for `ts.` does not see it. */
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

/** A member that lies outside the kept sections fails the build. esbuild drops what no member reaches. */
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
  // The copy turns esbuild's getters into plain values, and a walk of a tree reads many for each node.
  const footer = { js: 'module.exports = { ...module.exports };' };
  await cachedBundle('typescript', name, { plugins: [cut], footer });
}
