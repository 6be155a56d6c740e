/** One step from an expression or a declaration towards where its value comes from. */
import type * as TS from 'typescript';
import { ts } from '../../../core/runtime/libraries';
import type { Profile } from '../../model/profile';
import { accessedName, isAccess, isWrapper, nameText, returnedBy } from '../../model/syntax/nodes';
import { functionOf } from '../../model/values';
import { ITEM, leadsInto, leadsTo, UNKNOWN, type Lead, type Path } from './lead';
import { leadsOfParameter } from './parameters';

const KEEP_ITEMS = ['filter', 'slice', 'sort', 'toSorted', 'reverse', 'toReversed'];
const GIVE_ITEM = ['at', 'find', 'findLast', 'pop', 'shift'];

function leadsOfCall(
  profile: Profile,
  { expression: callee, arguments: given }: TS.CallExpression,
  below: Path,
): Lead[] {
  const resultsOf = (node: TS.Node | undefined, path: Path): Lead[] => {
    const owner = node && functionOf(profile.resolve(node));
    return owner ? leadsTo(returnedBy(owner), path) : [UNKNOWN];
  };
  if (ts.isPropertyAccessExpression(callee) && !functionOf(profile.resolve(callee))) {
    const { text: method } = callee.name;
    if (KEEP_ITEMS.includes(method)) return leadsTo([callee.expression], below);
    if (GIVE_ITEM.includes(method)) return leadsTo([callee.expression], [ITEM, ...below]);
    if (method === 'map' && below[0] === ITEM) return resultsOf(given[0], below.slice(1));
  }
  return resultsOf(callee, below);
}

function leadsOfMember(member: TS.ObjectLiteralElementLike | TS.JsxAttributeLike, below: Path): Lead[] {
  if (ts.isSpreadAssignment(member) || ts.isJsxSpreadAttribute(member)) return leadsTo([member.expression], below);
  if (below.length === 0 || nameText(member.name) !== below[0]) return [];
  const hasValue = ts.isPropertyAssignment(member) || ts.isJsxAttribute(member);
  return leadsInto(member.name, hasValue ? member.initializer : member.name, below);
}

function leadsOfElement(element: TS.Node, below: Path): Lead[] {
  if (ts.isSpreadElement(element)) return leadsTo([element.expression], below);
  return below[0] === ITEM ? leadsTo([element], below.slice(1)) : [];
}

/** The leads of a variable: its declaration, and what is later assigned to it. */
function leadsOfName(profile: Profile, node: TS.Identifier, below: Path): Lead[] {
  const binding = profile.helpers.originOf(node);
  if (!binding) return node.text === 'undefined' ? [] : [UNKNOWN];
  const assigned = binding.references.map((use) => assignedTo(use));
  return leadsTo([binding.declaration, ...assigned], below);
}

/** The right side of `node = …`. */
export function assignedTo(node: TS.Node): TS.Node | undefined {
  const { parent } = node;
  const isTarget = ts.isBinaryExpression(parent) && parent.left === node;
  return isTarget && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken ? parent.right : undefined;
}

function leadsOfBindingElement(node: TS.BindingElement, below: Path): Lead[] {
  const name = ts.isArrayBindingPattern(node.parent) ? ITEM : nameText(node.propertyName ?? node.name);
  if (name === undefined) return [UNKNOWN];
  const path = node.dotDotDotToken ? below : [name, ...below];
  return [...leadsTo([node.parent.parent], path), ...leadsTo([node.initializer], below)];
}

function leadsOfOperation({ left, operatorToken, right }: TS.BinaryExpression, below: Path): Lead[] {
  const kinds = ts.SyntaxKind;
  if (operatorToken.kind === kinds.AmpersandAmpersandToken) return leadsTo([right], below);
  const isFallback = operatorToken.kind === kinds.QuestionQuestionToken || operatorToken.kind === kinds.BarBarToken;
  return isFallback ? leadsTo([left, right], below) : [UNKNOWN];
}

export function leadsOfValue(profile: Profile, node: TS.Node, below: Path): Lead[] {
  if (isWrapper(node)) return leadsTo([node.expression, (node as Partial<TS.AsExpression>).type], below);
  if (ts.isAwaitExpression(node) || ts.isJsxExpression(node)) return leadsTo([node.expression], below);
  if (isAccess(node)) return leadsTo([node.expression], [accessedName(node)?.text ?? ITEM, ...below]);
  if (ts.isIdentifier(node)) return leadsOfName(profile, node, below);
  if (ts.isBindingElement(node)) return leadsOfBindingElement(node, below);
  if (ts.isParameter(node))
    return [...leadsOfParameter(profile, node, below), ...leadsTo([node.type, node.initializer], below)];
  if (ts.isVariableDeclaration(node)) {
    const loop = node.parent.parent;
    if (ts.isForOfStatement(loop)) return leadsTo([loop.expression], [ITEM, ...below]);
    return leadsTo([node.initializer, node.type], below);
  }
  if (ts.isObjectLiteralExpression(node) || ts.isJsxAttributes(node))
    return [...node.properties].flatMap((member) => leadsOfMember(member, below));
  if (ts.isArrayLiteralExpression(node)) return node.elements.flatMap((element) => leadsOfElement(element, below));
  if (ts.isConditionalExpression(node)) return leadsTo([node.whenTrue, node.whenFalse], below);
  if (ts.isBinaryExpression(node)) return leadsOfOperation(node, below);
  if (ts.isCallExpression(node)) return leadsOfCall(profile, node, below);
  return ts.isLiteralExpression(node) || node.kind === ts.SyntaxKind.NullKeyword ? [] : [UNKNOWN];
}
