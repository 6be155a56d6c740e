import type { Files } from '../../core/files/files';
import { dirname } from '../../core/paths';
import type { Versions } from '../../core/text/mergeLines';
import type { TextFile } from '../../core/text/textFile';
import { castOf } from '../model/settings';
import { mergeContexts, type Merged } from './contexts';

/**
 * Merges an unsaved document with its file. The disk is `ours`, so that an entry which agents have seen keeps its
 * number. A file with no inbox merges by lines.
 */
export function mergeUnsaved(files: Files, versions: Versions<TextFile>): Merged {
  return mergeContexts(versions, castOf(files, dirname(versions.ours.path)));
}
