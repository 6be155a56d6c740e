/** What a parameter is given: by the host, by the author's calls and tags, or by a method of an array. */
import type * as TS from 'typescript';
import { ts } from '../../../core/runtime/libraries';
import { rowOf } from '../../../core/values';
import { parametersOf, promptFunctionsOf } from '../../model/context';
import { formOf } from '../../model/form';
import type { Profile } from '../../model/profile';
import { elementsOf } from '../../model/prompt';
import { callOf, isFunction, nameText, wrapped, type FunctionNode } from '../../model/syntax/nodes';
import { functionOf, valueAt } from '../../model/values';
import { ITEM, leadsTo, UNKNOWN, type Lead, type Path } from './lead';

/** For each array method, the parameters of its callback that receive an item. */
const ITEM_PARAMETERS: Readonly<Record<string, readonly number[]>> = {
  ...Object.fromEntries(
    'map flatMap forEach filter find findLast findIndex findLastIndex some every'.split(' ').map((name) => [name, [0]]),
  ),
  sort: [0, 1],
  toSorted: [0, 1],
  reduce: [1],
  reduceRight: [1],
};

/** The path in `ctx` that the host passes to a function in a node's prop, a hook or a tool's options. */
function hostPathAt(profile: Profile, place: TS.Node): Path | undefined {
  const member = ts.isMethodDeclaration(place) ? place : place.parent;
  if (ts.isJsxExpression(member) && ts.isJsxAttribute(member.parent)) {
    const tag = member.parent.parent.parent;
    const isNode = elementsOf(profile).get(ts.isJsxSelfClosingElement(tag) ? tag : tag.parent)?.name !== undefined;
    return isNode && ['watch', 'text'].includes(profile.text(member.parent.name)) ? [] : undefined;
  }
  if (!ts.isObjectLiteralExpression(member.parent)) return undefined;
  const nameOf = ({ name }: TS.NamedDeclaration): string | undefined => name && nameText(name);
  if (nameOf(member as TS.ObjectLiteralElementLike) === 'dataSchemaFromInitial') return ['initial'];
  // Every function of a hook or a sidecar takes `ctx` first.
  return member.parent.properties.map(nameOf).includes('stage') ? [] : undefined;
}

function leadsAt(profile: Profile, place: TS.Node, index: number, below: Path): Lead[] {
  const { parent } = place;
  const call = callOf(place);
  if (call) return call.arguments.some(ts.isSpreadElement) ? [UNKNOWN] : leadsTo([call.arguments[index]], below);
  if (ts.isJsxOpeningLikeElement(parent)) return leadsTo([parent.attributes], below);
  if (ts.isCallExpression(parent) && ts.isPropertyAccessExpression(parent.expression)) {
    const { name, expression: array } = parent.expression;
    if (rowOf(ITEM_PARAMETERS, name.text)?.includes(index)) return leadsTo([array], [ITEM, ...below]);
  }
  const path = index === 0 ? hostPathAt(profile, place) : undefined;
  return [path ? { kind: 'context', path: [...path, ...below] } : UNKNOWN];
}

/** The places where a function is used: each use of its name, or the function itself if it has no name. */
function placesOf(profile: Profile, owner: FunctionNode): TS.Node[] {
  const { parent } = wrapped(owner);
  const declaration = ts.isFunctionDeclaration(owner) ? owner : ts.isVariableDeclaration(parent) ? parent : undefined;
  const binding = declaration?.name && profile.bindingOf(declaration.name);
  if (!binding) return declaration ? [] : [wrapped(owner)];
  const uses = profile.helpers.usesOf(binding).map(wrapped);
  return uses.filter((use) => !ts.isJsxClosingElement(use.parent) && !ts.isExportAssignment(use.parent));
}

export function leadsOfParameter(profile: Profile, parameter: TS.ParameterDeclaration, below: Path): Lead[] {
  const owner = parameter.parent;
  if (!isFunction(owner) || parameter.dotDotDotToken) return [UNKNOWN];
  const index = parametersOf(owner).indexOf(parameter);
  if (index === 0 && promptFunctionsOf(profile).includes(owner)) return [{ kind: 'context', path: below }];
  if (index === 0 && owner === functionOf(valueAt(formOf(profile)?.object, 'validate')))
    return [{ kind: 'context', path: ['settings', ...below] }];
  return placesOf(profile, owner).flatMap((place) => leadsAt(profile, place, index, below));
}
