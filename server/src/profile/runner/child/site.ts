/** Where an error arose. Its stack says so for the author's own code; for a node, only the renderer knows. */
import type { TagSource } from '../../sdk/element';
import { ProfileError } from '../../sdk/host';
import type { Site } from '../childMessages';

const tags = new WeakMap<Error, TagSource>();

/** The innermost tag counts. */
export function blameTag(error: unknown, tag: TagSource | undefined): void {
  if (tag && error instanceof Error && !tags.has(error)) tags.set(error, tag);
}

export class DefinitionError extends ProfileError {}

export function siteOf(error: unknown): Site {
  if (error instanceof DefinitionError) return { isDefinition: true };
  return error instanceof Error ? { stack: error.stack, tag: tags.get(error) } : {};
}
