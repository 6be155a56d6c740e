import { element, type TagSource } from '../element';
import type { ProfileDslNode } from '../types/nodes';

export * from './jsxRuntime';

export function jsxDEV(
  type: unknown,
  props: object,
  _key?: unknown,
  _isStatic?: boolean,
  source?: TagSource,
): ProfileDslNode {
  return element(type, props, source);
}
