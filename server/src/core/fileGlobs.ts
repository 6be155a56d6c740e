/**
 * A family's files, as far as an editor must know them before the server runs. The activation events, the search that
 * starts the server and the document selector come from these. Letter case does not count.
 */
export interface FileGlobs {
  /** Folders of ours that are often git-ignored, so that an editor's search misses them. From the workspace's root. */
  readonly hiddenFolders?: readonly string[];
  /** A file with a common name is ours only if its text has the `sign`. */
  readonly own: readonly { readonly glob: string; readonly sign?: RegExp }[];
  /** Other files that a finding may depend on, so that the server needs their unsaved text. */
  readonly read: readonly string[];
}

export const CORE_GLOBS: FileGlobs = {
  own: [{ glob: '**/agent-contracts.json' }],
  read: ['**/package.json', '**/.gitignore'],
};
