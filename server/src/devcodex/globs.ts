import type { FileGlobs } from '../core/fileGlobs';

export const DEVCODEX_GLOBS: FileGlobs = {
  hiddenFolders: ['.devcodex'],
  own: [{ glob: '**/.devcodex/**/*.{json,md}' }],
  read: [
    '**/.devcodex/**',
    '**/{plugin.json,pyproject.toml,Cargo.toml,Makefile,GNUmakefile,justfile,.justfile}',
    '**/*.md',
  ],
};
