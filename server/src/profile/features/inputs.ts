/** The fields of `ctx`, for completion, hover and Go to Definition. */
import { ts } from '../../core/runtime/libraries';
import { INPUTS, shapeOfInput } from '../model/context';
import { formOf } from '../model/form';
import type { Profile } from '../model/profile';
import { objectShapeOf, type Field } from '../model/shapes';
import { nameText } from '../model/syntax/nodes';
import { expressionAt, trailAt, type Site } from './cursor';
import { trace } from './trace';
import { ITEM, type Path } from './trace/lead';

/** The fields of what a path from `ctx` leads to. */
export function fieldsAt(profile: Profile, path: Path): ReadonlyMap<string, Field> | undefined {
  const input = INPUTS.find((each) => each.path.every((name, index) => path[index] === name));
  let shape = input && shapeOfInput(profile, input);
  for (const name of path.slice(input?.path.length))
    shape = shape?.kind === 'array' && name === ITEM ? shape.items : objectShapeOf(shape)?.fields.get(name)?.shape;
  return objectShapeOf(shape)?.fields;
}

/** The schema's field that a read of `ctx`, a form's `path` or a key of its defaults refers to. */
export function fieldAt(site: Site): { name: string; field: Field } | undefined {
  const { profile, node } = site;
  const trail = trailAt(site);
  const written = nameText(node);
  const isInForm =
    (trail === 'settingsForm.fields.*.path' && ts.isStringLiteralLike(node)) ||
    trail === `settingsForm.defaults.${written}`;
  const path = isInForm ? undefined : trace(profile, [expressionAt(site)]).paths[0];
  const name = isInForm ? written : path?.at(-1);
  const fields = isInForm ? formOf(profile)?.schema?.fields : path && fieldsAt(profile, path.slice(0, -1));
  const field = name === undefined ? undefined : fields?.get(name);
  return field && name !== undefined ? { name, field } : undefined;
}
