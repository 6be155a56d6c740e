/** Every place that names a field of the initial, payload or settings schema, across helpers and profiles. */
import type * as TS from 'typescript';
import type { Files } from '../../core/files/files';
import { ts } from '../../core/runtime/libraries';
import { INPUTS, shapeOfInput, type Input } from '../model/context';
import { formOf } from '../model/form';
import { profileAt, type Profile } from '../model/profile';
import { objectShapeOf, type Field, type Shape } from '../model/shapes';
import { isWithin, nameText } from '../model/syntax/nodes';
import { sourceOf } from '../model/syntax/source';
import { functionOf, isCallOf, itemsOf, stringOf, valueAt, type Value } from '../model/values';
import { profilePathsAround } from '../workspace/catalog';
import { summaryOf } from '../workspace/summary';
import type { Trace } from './trace';
import { ITEM, type Path } from './trace/lead';
import { tracesOf } from './trace/names';
import { isTooDeep, writtenSchemasOf } from './trace/schemas';

export interface InputField {
  readonly profile: Profile;
  readonly input: Input;
  /** The names that lead from the input to the field, ending with the field's own. */
  readonly names: Path;
  readonly field: Field;
  /** All fields of the same object, this one included. */
  readonly siblings: ReadonlyMap<string, Field>;
}

export function inputFieldsOf(profile: Profile): InputField[] {
  const below = (input: Input, shape: Shape, above: Path): InputField[] => {
    if (isTooDeep(above)) return [];
    if (shape.kind === 'array') return below(input, shape.items, [...above, ITEM]);
    const siblings = objectShapeOf(shape)?.fields ?? new Map<string, Field>();
    return [...siblings].flatMap(([name, field]) => {
      const names = [...above, name];
      return [{ profile, input, names, field, siblings }, ...below(input, field.shape, names)];
    });
  };
  return INPUTS.flatMap((input) => below(input, shapeOfInput(profile, input), []));
}

export function isFieldAt({ input, names }: InputField, path: Path): boolean {
  return [...input.path, ...names].join('\n') === path.join('\n');
}

/** The key nodes at a path below a value, including spread keys that the object then replaces. */
function keysAt(profile: Profile, start: Value | undefined, [name = '', ...rest]: Path): TS.Node[] {
  if (name === ITEM) return itemsOf(start).flatMap(({ value }) => keysAt(profile, value, rest));
  if (rest.length > 0) return keysAt(profile, valueAt(start, name), rest);
  const keys: TS.Node[] = [];
  const objects = new Set([start]);
  for (const object of objects) {
    for (const member of object?.kind === 'object' ? object.node.properties : []) {
      if (ts.isSpreadAssignment(member)) objects.add(profile.resolve(member.expression));
      else if (nameText(member.name) === name) keys.push(member.name);
    }
  }
  return keys;
}

/** Where the schema names the field: its declaration, then the `default` and `examples` of the schemas around it. */
function namesInSchema({ profile, input, names }: InputField): TS.Node[] {
  const around = writtenSchemasOf(profile).filter(
    (each) => each.input === input && each.names.length < names.length && each.names.every((x, i) => x === names[i]),
  );
  return around.toReversed().flatMap(({ value, names: above }) => {
    const [first, options] = value.kind === 'call' ? value.items : [];
    const rest = names.slice(above.length);
    return [
      ...(rest.length === 1 && isCallOf(value, 'Type.Object') ? keysAt(profile, first?.value, rest) : []),
      ...keysAt(profile, options?.value, ['default', ...rest]),
      ...keysAt(profile, options?.value, ['examples', ITEM, ...rest]),
    ];
  });
}

/** Where the form names the field: in `defaults`, a field's `path`, and the `path` of an issue from `validate`. */
function namesInForm({ profile, names }: InputField, tokens: readonly TS.Node[]): TS.Node[] {
  const form = formOf(profile);
  const inDefaults = keysAt(profile, form?.defaults?.value, names);
  if (!form || names.length > 1) return inDefaults;
  const paths = form.fields.map(({ value }) => valueAt(value, 'path'));
  const validate = functionOf(valueAt(form.object, 'validate'));
  const isIssuePath = (node: TS.Node): boolean =>
    ts.isStringLiteralLike(node) && ts.isPropertyAssignment(node.parent) && nameText(node.parent.name) === 'path';
  return [
    ...inDefaults,
    ...paths.flatMap((path) => (path && stringOf(path) === names[0] ? path.node : [])),
    ...tokens.filter((node) => validate && isIssuePath(node) && isWithin(node, validate)),
  ];
}

export interface Uses {
  /** The names and strings that are spelled like the field, each with its trace if it names a member. */
  readonly traces: ReadonlyMap<TS.Node, Trace | undefined>;
  /** The nodes that the definition or a trace ties to the field itself. The field's declaration comes first. */
  readonly direct: ReadonlySet<TS.Node>;
  /** `direct`, plus what must have the same name: the key in a fallback or a parameter's type, and its reads. */
  readonly mentions: ReadonlySet<TS.Node>;
}

/** Finds the uses of a field in one profile and its helpers. */
export function usesOf(target: InputField): Uses {
  const { profile, input, names } = target;
  const traces = tracesOf(profile, names.at(-1) ?? '');
  const tokens = [...traces.keys()];
  const direct = new Set([
    ...namesInSchema(target),
    ...(input.member === 'settingsForm' ? namesInForm(target, tokens) : []),
    ...tokens.filter((node) => traces.get(node)?.paths.some((path) => isFieldAt(target, path))),
  ]);
  const mentions = new Set(direct);
  for (const mention of mentions) {
    for (const key of traces.get(mention)?.keys ?? []) mentions.add(key);
    for (const [node, found] of traces) if (found?.keys.includes(mention)) mentions.add(node);
  }
  return { traces, direct, mentions };
}

export function mentionsOf(target: InputField): TS.Node[] {
  return [...usesOf(target).mentions];
}

/** Identifies a node by file and offset, since two profiles may each have their own parse of a shared file. */
export function placeKeyOf(node: TS.Node): string {
  return `${node.end} ${sourceOf(node).path}`;
}

/** The field that a name or a string stands for. */
export function fieldMentionedBy(profile: Profile, node: TS.Node): InputField | undefined {
  const candidates = inputFieldsOf(profile).filter(({ names }) => names.at(-1) === nameText(node));
  return candidates.find((candidate) => mentionsOf(candidate).includes(node));
}

/** This profile, and each other that holds or imports one of these files. */
export function profilesSharing(files: Files, profile: Profile, paths: readonly string[]): Profile[] {
  const others = profilePathsAround(files, profile.path).filter(
    (other) =>
      other !== profile.path && [other, ...summaryOf(files, other).helpers].some((path) => paths.includes(path)),
  );
  return [profile, ...others.flatMap((path) => profileAt(files, path) ?? [])];
}

/** The field in every profile and input that shares its declaration. */
export function sharersOf(files: Files, target: InputField): InputField[] {
  const key = target.field.property?.key;
  if (!key) return [target];
  const isSame = ({ field: { property } }: InputField): boolean =>
    property !== undefined && placeKeyOf(property.key) === placeKeyOf(key);
  return profilesSharing(files, target.profile, [sourceOf(key).path])
    .flatMap(inputFieldsOf)
    .filter(isSame);
}

/** The mentions of a field in all profiles that share it, without duplicates. */
export function allMentionsOf(sharers: readonly InputField[]): TS.Node[] {
  return [...new Map(sharers.flatMap(mentionsOf).map((node) => [placeKeyOf(node), node])).values()];
}
