/** Which names and strings in the code stand for a member of something, and of what. */
import type * as TS from 'typescript';
import { ts } from '../../../core/runtime/libraries';
import { parametersOf } from '../../model/context';
import type { Profile } from '../../model/profile';
import { accessedName, isAccess, nameText, nodesIn, wrapped } from '../../model/syntax/nodes';
import { functionOf } from '../../model/values';
import { trace, type Trace } from './index';
import { ITEM, type Path } from './lead';
import { lastName, MAPPED_TYPES } from './types';
import { assignedTo } from './values';

/** The type that the author gave to the variable or parameter that takes this expression. */
function typeTaking(profile: Profile, node: TS.Node): TS.Node | undefined {
  const { parent } = node;
  if (ts.isVariableDeclaration(parent) || ts.isParameter(parent)) return parent.type;
  if (!ts.isCallExpression(parent)) return undefined;
  const callee = functionOf(profile.resolve(parent.expression));
  return callee && parametersOf(callee)[parent.arguments.indexOf(node as TS.Expression)]?.type;
}

/** The outermost object or array that is written around a value, and the path from there. */
export function outermostLiteral(start: TS.Node, below: Path): { node: TS.Node; below: Path } {
  const node = wrapped(start);
  const { parent } = node;
  if (ts.isArrayLiteralExpression(parent)) return outermostLiteral(parent, [ITEM, ...below]);
  const name = ts.isPropertyAssignment(parent) ? nameText(parent.name) : undefined;
  return name === undefined ? { node, below } : outermostLiteral(parent.parent, [name, ...below]);
}

/** The type that a string indexes: `Settings` in `Settings["tone"]` or `Pick<Settings, "tone">`. */
function typeIndexedBy(literal: TS.LiteralTypeNode): TS.Node | undefined {
  const user = ts.isUnionTypeNode(literal.parent) ? literal.parent.parent : literal.parent;
  if (ts.isIndexedAccessTypeNode(user)) return user.objectType;
  return ts.isTypeReferenceNode(user) && MAPPED_TYPES.includes(lastName(user.typeName))
    ? user.typeArguments?.[0]
    : undefined;
}

/** The expression, declaration or type whose member this name or string reads. */
function holderOf(node: TS.Node): TS.Node | undefined {
  const { parent } = node;
  if (isAccess(parent)) return accessedName(parent) === node ? parent.expression : undefined;
  if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent) && !parent.dotDotDotToken)
    return (parent.propertyName ?? parent.name) === node ? parent.parent.parent : undefined;
  if (ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.InKeyword)
    return ts.isStringLiteralLike(node) && parent.left === node ? parent.right : undefined;
  return ts.isLiteralTypeNode(parent) ? typeIndexedBy(parent) : undefined;
}

/** Traces the member that a node names. Undefined for a variable, a value or any other name that is no member. */
function traceName(profile: Profile, node: TS.Node, name: string): Trace | undefined {
  const { parent } = node;
  if ((parent as TS.NamedDeclaration).name === node && ts.isObjectLiteralExpression(parent.parent)) {
    const outer = outermostLiteral(parent.parent, [name]);
    const starts = [outer.node, typeTaking(profile, outer.node), assignedTo(outer.node)];
    // A written key is never in doubt, whatever is spread beside it.
    return { ...trace(profile, starts, outer.below), isOpen: false };
  }
  const holder = holderOf(node);
  return holder && trace(profile, [holder], [name]);
}

/** Each name or string of this spelling in a profile and its helpers, with its trace if it names a member. */
export function tracesOf(profile: Profile, name: string): Map<TS.Node, Trace | undefined> {
  const tokens = profile.sources.flatMap(({ tree }) =>
    nodesIn(tree)
      .filter((node) => nameText(node) === name)
      .sort((a, b) => a.pos - b.pos),
  );
  return new Map(tokens.map((node) => [node, traceName(profile, node, name)]));
}
