/** Where an error arose. Its stack says so for the author's own code; for a node, only the renderer knows. */
import type { TagSource } from '../../sdk/element';
import type { Site } from '../process/protocol';

const tags = new WeakMap<Error, TagSource>();

/** The innermost tag counts. */
export function blameTag(error: unknown, tag: TagSource | undefined): void {
  if (tag && error instanceof Error && !tags.has(error)) tags.set(error, tag);
}

export function siteOf(error: unknown): Site {
  return error instanceof Error ? { stack: error.stack, tag: tags.get(error) } : {};
}
