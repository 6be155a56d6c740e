import { query, type Files, type Query } from '../../../core/files/files';
import { canonical } from '../../../core/paths';
import type { Span } from '../../../core/text/textFile';
import { INVENTORY } from '../../upstream/standardFiles';
import type { ResolvedFiles } from '../documents/resolved';
import { standardFilesOf } from '../documents/tier';
import type { Target } from '../layout/target';

/** A line `Feature inventory source: PATH.md`. The span is that of the path. */
export interface SourceLine {
  readonly path: string;
  readonly span: Span;
  readonly written: string;
}

export interface InventorySource {
  /** The inventory's file. When a line names it, it may not exist. */
  readonly path: string;
  readonly line: SourceLine | undefined;
  /** Whether the file, or the line that names it, is the target's own. */
  readonly isOwn: boolean;
}

const SOURCE_LINE =
  /(?:Feature inventory source|功能清单来源)[ \t]{0,9}[:：][ \t\u3000]{0,9}`?([^`\n]{1,500}?\.md)(?![\w/-]|\.\w)/i;

const sourceLineIn: Query<SourceLine | undefined> = query((files, path) => {
  const match = SOURCE_LINE.exec(files.read(path)?.text ?? '');
  if (!match?.[1]) return undefined;
  const written = match[1].trimStart();
  const end = match.index + match[0].length;
  return { path, written, span: { start: end - written.length, end } };
});

/** Where a target's inventory is: file `06`, or else the first file that a standard file names as the source. */
export function inventorySourceOf(files: Files, { own }: Target, resolved: ResolvedFiles): InventorySource | undefined {
  const standard = resolved.get(INVENTORY);
  if (standard) return { path: standard.path, line: undefined, isOwn: standard.layer.folder === own.folder };
  for (const { path, layer } of standardFilesOf(resolved)) {
    const line = sourceLineIn(files, path);
    if (line)
      return {
        path: canonical(line.written.replaceAll('\\', '/'), own.folder),
        line,
        isOwn: layer.folder === own.folder,
      };
  }
  return undefined;
}
