/** The files that an import of a path may mean. The rules and the build must agree on them. */
import type { Files } from '../../core/files/files';
import { dirname, join } from '../../core/paths';

/** The endings to try, in the order of esbuild, which NeuroBook builds with. */
const ENDINGS = ['.tsx', '.ts', '.mts', '.jsx', '.js', '.mjs', '.cjs', '.json'];
const COMPILED_ENDING = /\.([mc]?)jsx?$/;

function completed(path: string, endings: readonly string[]): string[] {
  return [path, `${path}/index`].flatMap((stem) => endings.map((ending) => stem + ending));
}

/** The files that a path may mean, best first. In TypeScript, an import of `a.js` may also mean `a.ts`. */
export function moduleFiles(path: string): string[] {
  const sources = COMPILED_ENDING.test(path) ? ['.$1ts', '.$1tsx'].map((to) => path.replace(COMPILED_ENDING, to)) : [];
  return [path, ...completed(path, ENDINGS), ...sources];
}

/** The `.d.ts` files that a path may mean. They serve only an import of types, which the build erases. */
function declarationFiles(path: string): string[] {
  return [...completed(path, ['.d.ts']), path.replace(COMPILED_ENDING, '.d.$1ts')];
}

/** The path that a relative specifier names, before any ending is tried. */
export function targetOfImport(importer: string, specifier: string): string {
  return join(dirname(importer), specifier.replaceAll('\\', '/'));
}

export function fileOfImport(files: Files, target: string): string | undefined {
  return [...moduleFiles(target), ...declarationFiles(target)].find((path) => files.kind(path) === 'file');
}

/** Whether a file holds code that runs. */
export function isScriptName(name: string): boolean {
  return /(?<!\.d)\.(?:[mc]?[jt]s|[jt]sx)$/.test(name);
}
