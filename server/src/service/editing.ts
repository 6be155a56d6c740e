/** What only an editor needs: documents, features, fixes, and writing beside unsaved text. */
export { applyChanges, basisOf, outdated } from '../core/checking/fixer';
export { silencingFixes } from '../core/checking/silencing';
export type { Family } from '../core/family';
export type {
  Completion,
  Cursor,
  Document,
  DocumentSymbol,
  Features,
  Location,
  Markdown,
  TreeNode,
  WorkspaceView,
} from '../core/features';
export { readContent } from '../core/files/content';
export { cannotRead, refuseReadOnly, refuseUnencodable, refusingFailure } from '../core/files/diskWriter';
export { busy } from '../core/files/lock';
export { editsByFile, type Renaming } from '../core/files/renaming';
export { declaredEncoding } from '../core/files/settingsFile';
export type { ComputeEdits, Writer } from '../core/files/writer';
export type { EditorCommand, FileChange, Fix } from '../core/rules/rule';
export { editsTowards } from '../core/text/difference';
export { withLineEnds, type TextEdit } from '../core/text/edits';
export { UTF8 } from '../core/text/encoding';
export { mergeLines, type Versions } from '../core/text/mergeLines';
export { TextFile, type Position, type Range, type Span } from '../core/text/textFile';
