import type { FileGlobs } from '../core/fileGlobs';

export const PROFILE_GLOBS: FileGlobs = {
  hiddenFolders: ['.nbook', 'workspace/.nbook', 'data/workspace/.nbook'],
  own: [
    { glob: '**/.nbook/config.json' },
    { glob: '**/.nbook/agent/profiles/**/*.profile.{tsx,ts,mjs,js}' },
    // Elsewhere the file must import from NeuroBook, since a React project may have a `user.profile.tsx`.
    { glob: '**/*.profile.{tsx,ts,mjs,js}', sign: /["']nbook\// },
  ],
  read: ['**/.nbook/**', '**/*.md', '**/*.profile.test.json'],
};
