/** The fields of `ctx`. A wrong guess here costs far less than a false finding, so it follows more than the rules do. */
import type * as TS from 'typescript';
import { ts } from '../../core/runtime/libraries';
import { contextParametersOf, INPUTS, parametersOf, promptFunctionsOf, shapeOfInput } from '../model/context';
import { formOf } from '../model/form';
import type { Profile } from '../model/profile';
import { objectShapeOf, type Field } from '../model/shapes';
import { accessedName, isAccess, nameText, unwrapped } from '../model/syntax/nodes';
import { expressionAt, trailAt, type Site } from './cursor';

const CONTEXT_TYPE = /^(?:\w+\.)?ProfilePrepareContext\b/;
const MAX_STEPS = 32;

function isContext(profile: Profile, parameter: TS.ParameterDeclaration): boolean {
  const binding = profile.bindingOf(parameter.name);
  return (
    (binding !== undefined && contextParametersOf(profile).possible.has(binding)) ||
    promptFunctionsOf(profile).some((owner) => parametersOf(owner)[0] === parameter) ||
    (parameter.type !== undefined && CONTEXT_TYPE.test(profile.text(parameter.type)))
  );
}

/** The names that lead from `ctx` to an expression, through variables and destructuring. */
export function contextPathOf(profile: Profile, start: TS.Node): string[] | undefined {
  const path: (string | undefined)[] = [];
  let node: TS.Node | undefined = start;
  for (let step = 0; node && step < MAX_STEPS; step++) {
    node = unwrapped(node);
    if (ts.isParameter(node))
      return isContext(profile, node) && path.every((name) => name !== undefined) ? path : undefined;
    if (isAccess(node)) {
      path.unshift(accessedName(node)?.text);
      node = node.expression;
    } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken) {
      path.unshift(nameText(node.propertyName ?? node.name));
      node = node.parent.parent;
    } else node = ts.isVariableDeclaration(node) ? node.initializer : profile.bindingOf(node)?.declaration;
  }
  return undefined;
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
