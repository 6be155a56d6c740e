/** The files that an import of a path may mean. The rules and the build must agree on them. */

/** In the order that esbuild tries them, and so NeuroBook. */
const ENDINGS = ['.tsx', '.ts', '.mts', '.jsx', '.js', '.mjs', '.cjs', '.json'];
const COMPILED_ENDING = /\.([mc]?)jsx?$/;

function completed(path: string, endings: readonly string[]): string[] {
  return [path, `${path}/index`].flatMap((stem) => endings.map((ending) => stem + ending));
}

/** The first that exists wins. TypeScript names a source by the file that it would compile to. */
export function moduleFiles(path: string): string[] {
  const sources = COMPILED_ENDING.test(path) ? ['.$1ts', '.$1tsx'].map((to) => path.replace(COMPILED_ENDING, to)) : [];
  return [path, ...completed(path, ENDINGS), ...sources];
}

/** These serve only an import of types, which the build erases. */
export function declarationFiles(path: string): string[] {
  return [...completed(path, ['.d.ts']), path.replace(COMPILED_ENDING, '.d.$1ts')];
}
