/**
 * A family's files, as far as an editor must know them before the server runs. The activation events, the search that
 * starts the server and the document selector come from these. Letter case does not count.
 */
export interface FileGlobs {
  /** Our folders that an editor's search may miss, being often git-ignored. Relative to the workspace's root. */
  readonly hiddenFolders?: readonly string[];
  /** The family's own files. Where a name is common, a file counts only if its text matches `sign`. */
  readonly own: readonly { readonly glob: string; readonly sign?: RegExp }[];
  /** Other files that a finding may depend on, so that the server needs their unsaved text. */
  readonly read: readonly string[];
}

export const CORE_GLOBS: FileGlobs = {
  own: [{ glob: '**/agent-contracts.json' }],
  read: ['**/package.json', '**/.gitignore'],
};
