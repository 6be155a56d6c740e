/** Finds where an error arose: from its stack in the author's code, and from the renderer for a node. */
import type { TagSource } from '../../sdk/element';
import { ProfileError } from '../../sdk/host';
import type { Site } from '../childMessages';

const tags = new WeakMap<Error, TagSource>();

/** Notes the tag at which an error arose. The first call wins, which is that of the innermost tag. */
export function blameTag(error: unknown, tag: TagSource | undefined): void {
  if (tag && error instanceof Error && !tags.has(error)) tags.set(error, tag);
}

export class DefinitionError extends ProfileError {}

export function siteOf(error: unknown): Site {
  if (error instanceof DefinitionError) return { isDefinition: true };
  return error instanceof Error ? { stack: error.stack, tag: tags.get(error) } : {};
}
