/** The fields of `ctx`. A wrong guess here costs far less than a false finding, so it follows more than the rules do. */
import type * as TS from 'typescript';
import { ts } from '../../core/runtime/libraries';
import { contextParametersOf, INPUTS, parametersOf, promptFunctionsOf, shapeOfInput } from '../model/context';
import { formOf } from '../model/form';
import { partOf, type Profile } from '../model/profile';
import { objectShapeOf, type Field } from '../model/shapes';
import { accessedName, callOf, isAccess, isFunction, nameText, unwrapped, wrapped } from '../model/syntax/nodes';
import { functionOf, valueAt } from '../model/values';
import { expressionAt, trailAt, type Site } from './cursor';

const CONTEXT_TYPE = /^(?:\w+\.)?ProfilePrepareContext\b/;
const MAX_STEPS = 64;

/** The path from `ctx` for each name of a schema, and of a type that is declared as `Static<typeof SCHEMA>`. */
const inputNamesOf = partOf((profile): ReadonlyMap<string, readonly string[]> => {
  const paths = new Map<string, readonly string[]>();
  for (const { path, member } of INPUTS) {
    const value = profile.member(member)?.value;
    const declaration = (member === 'settingsForm' ? valueAt(value, 'schema') : value)?.node;
    const { parent } = declaration ? wrapped(declaration) : {};
    if (parent && ts.isVariableDeclaration(parent)) paths.set(`Static<typeof ${profile.text(parent.name)}>`, path);
  }
  for (const alias of profile.sources.flatMap(({ tree }) => tree.statements.filter(ts.isTypeAliasDeclaration))) {
    const path = paths.get(profile.text(alias.type));
    if (path) paths.set(alias.name.text, path);
  }
  return paths;
});

/** The path from `ctx` to what has this type: `Settings`, `Payload | undefined` or `Static<typeof InitialSchema>`. */
export function inputPathOfType(profile: Profile, type: TS.TypeNode): string[] | undefined {
  const text = profile.text(type).replace(/\s*\|\s*(?:undefined|null)\b/g, '');
  const path = CONTEXT_TYPE.test(text) ? [] : inputNamesOf(profile).get(text);
  return path && [...path];
}

/** What a parameter is known to be by its place or its type. */
function pathOfParameter(profile: Profile, parameter: TS.ParameterDeclaration): string[] | undefined {
  const binding = profile.bindingOf(parameter.name);
  const validate = functionOf(valueAt(formOf(profile)?.object, 'validate'));
  if (binding && contextParametersOf(profile).possible.has(binding)) return [];
  if (promptFunctionsOf(profile).some((owner) => parametersOf(owner)[0] === parameter)) return [];
  if (validate && parametersOf(validate)[0] === parameter) return ['settings'];
  return parameter.type && inputPathOfType(profile, parameter.type);
}

/** What the calls of its function give a parameter. */
function argumentsFor(profile: Profile, parameter: TS.ParameterDeclaration): TS.Node[] {
  const owner = parameter.parent;
  if (!isFunction(owner) || parameter.dotDotDotToken) return [];
  const { parent } = wrapped(owner);
  const name = ts.isVariableDeclaration(parent) ? parent.name : owner.name;
  const binding = name && profile.bindingOf(name);
  const index = parametersOf(owner).indexOf(parameter);
  return (binding ? profile.helpers.usesOf(binding) : []).flatMap((use) => callOf(use)?.arguments[index] ?? []);
}

/** The nodes whose value this one may simply have. */
function originsOf(profile: Profile, node: TS.Node): TS.Node[] {
  const kinds = ts.SyntaxKind;
  if (ts.isParameter(node)) return argumentsFor(profile, node);
  if (ts.isVariableDeclaration(node)) return node.initializer ? [node.initializer] : [];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (ts.isObjectLiteralExpression(node))
    return node.properties.filter(ts.isSpreadAssignment).map((each) => each.expression);
  if (!ts.isBinaryExpression(node)) return [profile.bindingOf(node)?.declaration ?? []].flat();
  const operator = node.operatorToken.kind;
  return operator === kinds.QuestionQuestionToken || operator === kinds.BarBarToken ? [node.left, node.right] : [];
}

/** The names that lead from `ctx` to an expression, through variables, destructuring and the author's functions. */
export function contextPathOf(profile: Profile, start: TS.Node, seen = new Set<TS.Node>()): string[] | undefined {
  const node = unwrapped(start);
  if (seen.has(node) || seen.add(node).size > MAX_STEPS) return undefined;
  const below = (holder: TS.Node, name: string | undefined): string[] | undefined => {
    const path = name === undefined ? undefined : contextPathOf(profile, holder, seen);
    return path && [...path, name ?? ''];
  };
  if (isAccess(node)) return below(node.expression, accessedName(node)?.text);
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
    const holder = node.parent.parent;
    return node.dotDotDotToken
      ? contextPathOf(profile, holder, seen)
      : below(holder, nameText(node.propertyName ?? node.name));
  }
  let path = ts.isParameter(node) ? pathOfParameter(profile, node) : undefined;
  for (const origin of originsOf(profile, node)) path ??= contextPathOf(profile, origin, seen);
  return path;
}

/** The fields of what a path from `ctx` leads to. */
export function fieldsAt(profile: Profile, path: readonly string[]): ReadonlyMap<string, Field> | undefined {
  const input = INPUTS.find((each) => each.path.every((name, index) => path[index] === name));
  let shape = input && objectShapeOf(shapeOfInput(profile, input));
  for (const name of path.slice(input?.path.length)) shape = objectShapeOf(shape?.fields.get(name)?.shape);
  return shape?.fields;
}

/** The schema's field that a read of `ctx`, a form's `path` or a key of its defaults refers to. */
export function fieldAt(site: Site): { name: string; field: Field } | undefined {
  const { profile, node } = site;
  const trail = trailAt(site);
  const written = nameText(node);
  const isInForm =
    (trail === 'settingsForm.fields.*.path' && ts.isStringLiteralLike(node)) ||
    trail === `settingsForm.defaults.${written}`;
  const path = isInForm ? undefined : contextPathOf(profile, expressionAt(site));
  const name = isInForm ? written : path?.at(-1);
  const fields = isInForm ? formOf(profile)?.schema?.fields : path && fieldsAt(profile, path.slice(0, -1));
  const field = name === undefined ? undefined : fields?.get(name);
  return field && name !== undefined ? { name, field } : undefined;
}
