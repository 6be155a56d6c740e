/**
 * An ESLint rule against import cycles between files and between folders. Within each folder, its files and
 * subfolders must be free of cycles, a subfolder counting as one unit. Imports of types count too.
 */
import * as fs from 'node:fs';
import * as path from 'node:path';
import ts from 'typescript';

function resolve(importer, specifier) {
  const base = path.resolve(path.dirname(importer), specifier);
  return specifier.startsWith('.') ? [`${base}.ts`, path.join(base, 'index.ts')].find(fs.existsSync) : undefined;
}

/** Returns the two entries of the files' nearest common folder that are, or contain, `from` and `to`. */
function siblings(from, to) {
  const fromParts = from.split(path.sep);
  const toParts = to.split(path.sep);
  const length = fromParts.findIndex((part, index) => part !== toParts[index]) + 1;
  return [fromParts, toParts].map((parts) => parts.slice(0, length).join(path.sep));
}

function graphOf(folders) {
  const graph = new Map();
  const files = folders.flatMap((folder) => ts.sys.readDirectory(folder, ['.ts']).map((file) => path.resolve(file)));
  for (const file of files) {
    for (const { fileName } of ts.preProcessFile(fs.readFileSync(file, 'utf8')).importedFiles) {
      const target = resolve(file, fileName);
      if (!target) continue;
      const [from, to] = siblings(file, target);
      graph.set(from, (graph.get(from) ?? new Set()).add(to));
    }
  }
  return graph;
}

/** The shortest chain of imports from `start` to `goal`. */
function chain(graph, start, goal) {
  const chains = new Map([[start, [start]]]);
  for (const [unit, way] of chains) {
    if (unit === goal) return way;
    for (const next of graph.get(unit) ?? []) if (!chains.has(next)) chains.set(next, [...way, next]);
  }
  return undefined;
}

export function noCycles(folders) {
  let graph;
  const create = (context) => {
    graph ??= graphOf(folders);
    const check = ({ source }) => {
      const target = typeof source?.value === 'string' && resolve(context.filename, source.value);
      if (!target) return;
      const [from, to] = siblings(context.filename, target);
      const way = chain(graph, to, from);
      const names = way && [from, ...way].map((unit) => path.basename(unit));
      if (names) context.report({ node: source, message: `Import cycle: ${names.join(' → ')}.` });
    };
    return { 'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration': check };
  };
  return { create };
}
