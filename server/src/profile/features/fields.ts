/** Every place that names a field of the initial, payload or settings schema, across helpers and profiles. */
import type * as TS from 'typescript';
import type { Files } from '../../core/files/files';
import { ts } from '../../core/runtime/libraries';
import { INPUTS, shapeOfInput, type Input } from '../model/context';
import { formOf } from '../model/form';
import { profileAt, type Profile } from '../model/profile';
import { objectShapeOf, type Field, type Shape } from '../model/shapes';
import { isAccess, isWithin, nameText, nodesIn } from '../model/syntax/nodes';
import { sourceOf } from '../model/syntax/source';
import { functionOf, isCallOf, stringOf, valueAt, type Value } from '../model/values';
import { importersOf } from '../workspace/catalog';
import { contextPathOf, inputPathOfType } from './inputs';

/** Objects in a schema are followed this far. */
const MAX_DEPTH = 4;

export interface InputField {
  readonly profile: Profile;
  readonly input: Input;
  /** The names that lead to it from the input, its own last. */
  readonly names: readonly string[];
  readonly field: Field;
  /** The fields beside it, itself included. */
  readonly siblings: ReadonlyMap<string, Field>;
}

export function inputFieldsOf(profile: Profile): InputField[] {
  const below = (input: Input, shape: Shape, above: readonly string[]): InputField[] => {
    const siblings = above.length < MAX_DEPTH ? objectShapeOf(shape)?.fields : undefined;
    return [...(siblings ?? [])].flatMap(([name, field]) => {
      const names = [...above, name];
      return [{ profile, input, names, field, siblings: siblings ?? new Map() }, ...below(input, field.shape, names)];
    });
  };
  return INPUTS.flatMap((input) => below(input, shapeOfInput(profile, input), []));
}

/** The keys of this name in an object, also those in what it spreads and then replaces. */
function keysNamed(profile: Profile, start: Value | undefined, name: string): TS.Node[] {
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

/** The properties that `Type.Object` is given, for the schema at a path of fields. */
function propertiesAt(schema: Value | undefined, names: readonly string[]): Value | undefined {
  const object = isCallOf(schema, 'Type.Optional') ? schema.items[0]?.value : schema;
  const properties = isCallOf(object, 'Type.Object') ? object.items[0]?.value : undefined;
  const [first, ...rest] = names;
  return first === undefined ? properties : propertiesAt(valueAt(properties, first), rest);
}

/** The path from `ctx` to the object of which this name or string reads a member. */
function holderPathOf(profile: Profile, node: TS.Node): string[] | undefined {
  const { parent } = node;
  if (isAccess(parent)) {
    const isName = ts.isPropertyAccessExpression(parent) ? parent.name === node : ts.isStringLiteralLike(node);
    return isName && parent.expression !== node ? contextPathOf(profile, parent.expression) : undefined;
  }
  if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent) && !parent.dotDotDotToken) {
    return (parent.propertyName ?? parent.name) === node ? contextPathOf(profile, parent.parent.parent) : undefined;
  }
  const isIndex = ts.isLiteralTypeNode(parent) && ts.isIndexedAccessTypeNode(parent.parent);
  return isIndex ? inputPathOfType(profile, parent.parent.objectType) : undefined;
}

/** The keys of `defaults`, the form's `path`, and the `path` of an issue that `validate` reports. */
function namesInForm({ profile, names }: InputField, tokens: readonly TS.Node[]): TS.Node[] {
  const form = formOf(profile);
  const name = names.at(-1) ?? '';
  const inDefaults = keysNamed(profile, valueAt(form?.defaults?.value, ...names.slice(0, -1)), name);
  if (!form || names.length > 1) return inDefaults;
  const paths = form.fields.map(({ value }) => valueAt(value, 'path'));
  const validate = functionOf(valueAt(form.object, 'validate'));
  const isIssuePath = (node: TS.Node): boolean =>
    ts.isStringLiteralLike(node) && ts.isPropertyAssignment(node.parent) && nameText(node.parent.name) === 'path';
  return [
    ...inDefaults,
    ...paths.flatMap((path) => (path && stringOf(path) === name ? path.node : [])),
    ...tokens.filter((node) => validate && isIssuePath(node) && isWithin(node, validate)),
  ];
}

/** The names and strings that stand for a field in one profile and its helpers. Its declaration comes first. */
export function mentionsOf(target: InputField): TS.Node[] {
  const { profile, input, names } = target;
  const name = names.at(-1) ?? '';
  const above = names.slice(0, -1);
  const isSettings = input.member === 'settingsForm';
  const member = profile.member(input.member)?.value;
  const schema = isSettings ? valueAt(member, 'schema') : member;
  const tokens = profile.sources.flatMap(({ tree }) =>
    nodesIn(tree)
      .filter((node) => nameText(node) === name)
      .sort((a, b) => a.pos - b.pos),
  );
  const holder = JSON.stringify([...input.path, ...above]);
  return [
    ...new Set([
      ...keysNamed(profile, propertiesAt(schema, above), name),
      ...(isSettings ? namesInForm(target, tokens) : []),
      ...tokens.filter((node) => JSON.stringify(holderPathOf(profile, node)) === holder),
    ]),
  ];
}

/** Each profile parses a file for itself or shares it, so only a place tells that two nodes are one. */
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
  const importers = new Set(paths.flatMap((path) => importersOf(files, path).map((importer) => importer.path)));
  importers.delete(profile.path);
  return [profile, ...[...importers].flatMap((path) => profileAt(files, path) ?? [])];
}

/** The field as each input of each profile has it, where they share its declaration. */
export function sharersOf(files: Files, target: InputField): InputField[] {
  const key = target.field.property?.key;
  if (!key) return [target];
  const isSame = ({ field: { property } }: InputField): boolean =>
    property !== undefined && placeKeyOf(property.key) === placeKeyOf(key);
  return profilesSharing(files, target.profile, [sourceOf(key).path])
    .flatMap(inputFieldsOf)
    .filter(isSame);
}

/** Each place once. */
export function allMentionsOf(sharers: readonly InputField[]): TS.Node[] {
  return [...new Map(sharers.flatMap(mentionsOf).map((node) => [placeKeyOf(node), node])).values()];
}
