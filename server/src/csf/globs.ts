import type { FileGlobs } from '../core/fileGlobs';

export const CSF_GLOBS: FileGlobs = {
  own: [
    { glob: '**/{cos-context,dev-context,context-开发者}.md' },
    { glob: '**/context.md', sign: /^##? *\**§|@SECTION:/m },
  ],
  read: ['**/*.md'],
};
