/** Small questions about TypeScript's syntax nodes. */
import type * as TS from 'typescript';
import { ts } from '../../../core/runtime/libraries';

export type FunctionNode = TS.FunctionDeclaration | TS.FunctionExpression | TS.ArrowFunction | TS.MethodDeclaration;
export type JsxNode = TS.JsxElement | TS.JsxSelfClosingElement | TS.JsxFragment;
export type Access = TS.PropertyAccessExpression | TS.ElementAccessExpression;

export function isFunction(node: TS.Node): node is FunctionNode {
  return (
    ts.isArrowFunction(node) ||
    ts.isMethodDeclaration(node) ||
    ts.isFunctionDeclaration(node) ||
    ts.isFunctionExpression(node)
  );
}

export function isJsx(node: TS.Node): node is JsxNode {
  return ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node);
}

export function isAccess(node: TS.Node): node is Access {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

export function isCast(node: TS.Node): node is TS.AssertionExpression {
  return ts.isAsExpression(node) || ts.isTypeAssertionExpression(node);
}

/** Whether a node is a wrapper, which leaves a value as it is: parentheses, `as`, `satisfies` or `!`. */
export function isWrapper(node: TS.Node): node is TS.Expression & { readonly expression: TS.Expression } {
  return (
    ts.isParenthesizedExpression(node) || isCast(node) || ts.isSatisfiesExpression(node) || ts.isNonNullExpression(node)
  );
}

export function unwrapped(node: TS.Node): TS.Node {
  let inner = node;
  while (isWrapper(inner)) inner = inner.expression;
  return inner;
}

/** The node with every wrapper around it. */
export function wrapped(node: TS.Node): TS.Node {
  let outer = node;
  while (isWrapper(outer.parent) && outer.parent.expression === outer) outer = outer.parent;
  return outer;
}

export function isWithin(node: TS.Node, outer: TS.Node): boolean {
  return ts.findAncestor(node, (each) => each === outer) !== undefined;
}

/** The text of a name that is written out. Undefined for a computed one. */
export function nameText(name: TS.Node): string | undefined {
  return ts.isIdentifier(name) || ts.isStringLiteralLike(name) || ts.isNumericLiteral(name) ? name.text : undefined;
}

/** The `b` of `a.b` or `a["b"]`. */
export function accessedName(access: Access): TS.Identifier | TS.StringLiteralLike | undefined {
  if (ts.isPropertyAccessExpression(access)) return ts.isIdentifier(access.name) ? access.name : undefined;
  return ts.isStringLiteralLike(access.argumentExpression) ? access.argumentExpression : undefined;
}

/** The member access around a node, as in `node.name` or `node[key]`. */
export function accessOn(node: TS.Node): Access | undefined {
  const outer = wrapped(node);
  return isAccess(outer.parent) && outer.parent.expression === outer ? outer.parent : undefined;
}

/** The call in which a node is the callee, as in `node(...)`. */
export function callOf(node: TS.Node): TS.CallExpression | undefined {
  const outer = wrapped(node);
  return ts.isCallExpression(outer.parent) && outer.parent.expression === outer ? outer.parent : undefined;
}

/** The expressions that a function returns, leaving out those of the functions inside it. */
export function returnedBy({ body }: FunctionNode): TS.Expression[] {
  if (body && !ts.isBlock(body)) return [body];
  const returned: TS.Expression[] = [];
  const pending = new Set<TS.Node>(body ? [body] : []);
  for (const node of pending) {
    if (ts.isReturnStatement(node) && node.expression) returned.push(node.expression);
    if (ts.isExpression(node) || ts.isFunctionLike(node) || ts.isClassLike(node)) continue;
    ts.forEachChild(node, (child) => void pending.add(child));
  }
  return returned;
}

/** Every node of a tree, in no order. It does not recurse, because a long sum makes a very deep tree. */
export function nodesIn(tree: TS.Node): TS.Node[] {
  const nodes = [tree];
  for (const node of nodes) ts.forEachChild(node, (child) => void nodes.push(child));
  return nodes;
}
