import { element } from '../element';
import type { ProfileDslChild, ProfileDslNode } from '../types/nodes';

export { Fragment } from '../nodes';

export function jsx(type: unknown, props: object): ProfileDslNode {
  return element(type, props);
}

export const jsxs = jsx;

// eslint-disable-next-line @typescript-eslint/no-namespace -- TypeScript looks for the types of tags here.
export declare namespace JSX {
  type Element = ProfileDslNode;
  type ElementType = (props: never) => ProfileDslChild;
  interface ElementChildrenAttribute {
    children: unknown;
  }
  interface IntrinsicAttributes {
    key?: string | number;
  }
}
