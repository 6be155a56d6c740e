/** What an expression is known to be without running it. `node` is always where that value is written. */
import type * as TS from 'typescript';
import type { FunctionNode, JsxNode } from './syntax/nodes';
import type { Source } from './syntax/source';

export type Primitive = string | number | boolean | null | undefined;

export interface Property {
  readonly name: string;
  /** The name as it is written. */
  readonly key: TS.Node;
  /** The whole `name: value`, method or JSX attribute. */
  readonly node: TS.Node;
  /** The expression after the name. `value.node` is where that expression leads, such as a `const`'s value. */
  readonly expression: TS.Node;
  readonly value: Value;
}

/** The properties of an object or an element. If `open`, it may have more, so none may be called missing. */
export interface Properties {
  readonly properties: ReadonlyMap<string, Property>;
  readonly open: boolean;
}

export interface Item {
  /** The array element or argument as written. For each value of a spread, this is the spread. */
  readonly written: TS.Node;
  /** Like `written`, but for a value of a spread, its own element in the array that was spread. */
  readonly element: TS.Node;
  readonly value: Value;
}

export interface ObjectValue extends Properties {
  readonly kind: 'object';
  readonly node: TS.ObjectLiteralExpression;
  /** The names that a later, unknown spread or key may replace. */
  readonly replaceable: ReadonlySet<string>;
}

/** An array literal. A spread of something that is no known array is one item of the kind `spread`. */
export interface ArrayValue {
  readonly kind: 'array';
  readonly node: TS.Node;
  readonly items: readonly Item[];
}

/** A name of the SDK or of TypeBox, or a member of one, however it was imported: `builtin.file.read`. */
export interface SdkValue {
  readonly kind: 'sdk';
  readonly node: TS.Node;
  readonly module: string;
  /** The dotted name. It is empty for a whole namespace. */
  readonly name: string;
}

export interface SdkCall {
  readonly kind: 'call';
  readonly node: TS.CallExpression;
  readonly name: string;
  readonly items: readonly Item[];
}

export type Value =
  | { readonly kind: 'unknown'; readonly node: TS.Node }
  | { readonly kind: 'primitive'; readonly node: TS.Node; readonly value: Primitive }
  /** A string whose text is not known: a template with substitutions, or `profileText`. */
  | { readonly kind: 'text'; readonly node: TS.Node }
  | { readonly kind: 'function'; readonly node: FunctionNode }
  | { readonly kind: 'class'; readonly node: TS.Node }
  | { readonly kind: 'jsx'; readonly node: JsxNode }
  /** `import * as` of a helper. */
  | { readonly kind: 'namespace'; readonly node: TS.Node; readonly source: Source }
  | { readonly kind: 'spread'; readonly node: TS.Node; readonly of: Value }
  | ObjectValue
  | ArrayValue
  | SdkValue
  | SdkCall;

export function stringOf(value: Value | undefined): string | undefined {
  return value?.kind === 'primitive' && typeof value.value === 'string' ? value.value : undefined;
}

export function nonBlankStringOf(value: Value | undefined): string | undefined {
  const text = stringOf(value);
  return text?.trim() ? text : undefined;
}

export function isLiteral(value: Value | undefined, literal: Primitive): boolean {
  return value?.kind === 'primitive' && value.value === literal;
}

export function objectOf(value: Value | undefined): ObjectValue | undefined {
  return value?.kind === 'object' ? value : undefined;
}

export function itemsOf(value: Value | undefined): readonly Item[] {
  return value?.kind === 'array' ? value.items : [];
}

export function functionOf(value: Value | undefined): FunctionNode | undefined {
  return value?.kind === 'function' ? value.node : undefined;
}

export function isCallOf<Name extends string>(
  value: Value | undefined,
  name: Name,
): value is SdkCall & { readonly name: Name } {
  return value?.kind === 'call' && value.name === name;
}

/** The property of this name. One that is set to `undefined` counts as absent. */
export function given(holder: Properties | undefined, name: string): Property | undefined {
  const property = holder?.properties.get(name);
  return isLiteral(property?.value, undefined) ? undefined : property;
}

/** Whether a property is known to be absent. */
export function lacks(holder: Properties, name: string): boolean {
  return !holder.open && !given(holder, name);
}

/** The value at a path of names below an object. */
export function valueAt(value: Value | undefined, ...path: string[]): Value | undefined {
  return path.reduce((inner, name) => given(objectOf(inner), name)?.value, value);
}

export type ValueType = 'string' | 'number' | 'boolean' | 'null' | 'undefined' | 'object' | 'array' | 'function';

/** The JavaScript type of a value. Undefined when even that is unknown. */
export function typeOf(value: Value): ValueType | undefined {
  switch (value.kind) {
    case 'primitive':
      return value.value === null ? 'null' : (typeof value.value as ValueType);
    case 'text':
      return 'string';
    case 'class':
      return 'function';
    case 'jsx':
      return 'object';
    case 'function':
    case 'object':
    case 'array':
      return value.kind;
    default:
      return undefined;
  }
}

/** Whether a value is known to be of none of these types. */
export function isNot(value: Value, ...types: ValueType[]): boolean {
  const type = typeOf(value);
  return type !== undefined && !types.includes(type);
}

/** Whether a value is known to be no string, or one that `accepts` refuses. */
export function isBadString(value: Value, accepts: (text: string) => boolean): boolean {
  const text = stringOf(value);
  return text === undefined ? isNot(value, 'string') : !accepts(text);
}

/** Whether a value is known to be anything but an integer of 1 or more. */
export function isBadCount(value: Value): boolean {
  if (value.kind !== 'primitive') return isNot(value, 'number');
  return !Number.isInteger(value.value) || Number(value.value) < 1;
}
