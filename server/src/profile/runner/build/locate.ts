/** Maps a place in a running bundle back to the author's source. */
import { SourceMap, type SourceMapPayload } from 'node:module';
import type { Location } from '../failure';
import { BUNDLE_NAME, type Site } from '../childMessages';
import type { Bundle } from './bundle';
import { authorPath } from './plugin';

const maps = new WeakMap<Bundle, SourceMap>();

function mapOf(bundle: Bundle): SourceMap {
  if (bundle.sourceMap === undefined) throw new Error('The bundle was built without its source map.');
  const map = maps.get(bundle) ?? new SourceMap(JSON.parse(bundle.sourceMap) as SourceMapPayload);
  maps.set(bundle, map);
  return map;
}

/** The location of the innermost stack frame in the author's code. */
function locateCall(bundle: Bundle, stack: string): Location | undefined {
  for (const [, line, column] of stack.matchAll(new RegExp(`${BUNDLE_NAME}:(\\d+):(\\d+)`, 'g'))) {
    const entry = mapOf(bundle).findEntry(Number(line) - 1, Number(column) - 1);
    const path = 'originalSource' in entry ? authorPath(entry.originalSource) : undefined;
    if (path && 'originalLine' in entry) return { path, line: entry.originalLine + 1 };
  }
  return undefined;
}

export function locate(bundle: Bundle, { stack = '', tag }: Site): Location {
  const path = authorPath(tag?.fileName);
  return (
    locateCall(bundle, stack) ?? (tag && path ? { path, line: tag.lineNumber } : { path: bundle.path, line: null })
  );
}
