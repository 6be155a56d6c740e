/** What stands at a place in a profile: the node, and what it means in the definition. */
import type * as TS from 'typescript';
import type { Document } from '../../core/features';
import { ts } from '../../core/runtime/libraries';
import { partOf, profileAt, type Profile } from '../model/profile';
import { elementsOf, type Element } from '../model/prompt';
import { nameText, wrapped } from '../model/syntax/nodes';
import type { Source } from '../model/syntax/source';
import type { Value } from '../model/values';
import { importersOf } from '../workspace/catalog';
import { isHelperPath, placeOf, type Place } from '../workspace/roots';
import { isProfileFile } from '../workspace/summary';

export interface Site extends Document {
  readonly profile: Profile;
  readonly place: Place;
  /** The name or literal under the cursor. */
  readonly node: TS.Node;
}

/** The profile in a document. Undefined for a file that is no profile, or nests too deep to be read. */
export function profileIn({ files, file }: Document): Profile | undefined {
  const profile = isProfileFile(files, file.path) ? profileAt(files, file.path) : undefined;
  return profile?.tooDeepAt === undefined ? profile : undefined;
}

/** Like `profileIn`, but a helper gives a profile that imports it, or is itself read as one if none does. */
export function profileAround(document: Document): Profile | undefined {
  const { files, file } = document;
  if (!isHelperPath(file.path)) return profileIn(document);
  const importers = importersOf(files, file.path);
  const importer = importers.find(({ condition }) => condition === 'sound') ?? importers[0];
  const profile = profileAt(files, importer?.path ?? file.path);
  return profile?.tooDeepAt === undefined && sourceIn(profile, file.path)?.tooDeepAt === undefined
    ? profile
    : undefined;
}

/** The source at a path: the profile itself or one of its helpers, whether or not it parses. */
export function sourceIn(profile: Profile | undefined, path: string): Source | undefined {
  return profile?.path === path ? profile : profile?.helpers.all.find((helper) => helper.path === path);
}

/** The name or literal that holds or touches an offset. */
function tokenAt(source: Source, offset: number): TS.Node | undefined {
  const pending: TS.Node[] = [source.tree];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const isToken = ts.isIdentifier(node) || (ts.isLiteralExpression(node) && !ts.isJsxText(node));
    if (isToken && node.pos < node.end && source.span(node).start <= offset) return node;
    ts.forEachChild(node, (child) => void (child.pos <= offset && offset <= child.end && pending.push(child)));
  }
  return undefined;
}

export function siteAt(document: Document, offset: number, profile = profileAround(document)): Site | undefined {
  const { files, file } = document;
  const source = sourceIn(profile, file.path);
  const node = source && tokenAt(source, offset);
  return node && profile && { files, file, profile, node, place: placeOf(files, file.path) };
}

/** The most names in a trail, as in `settingsForm.fields.*.options.*.value`. */
const MAX_TRAIL = 6;

const trailsOf = partOf((profile): ReadonlyMap<TS.Node, readonly string[]> => {
  const trails = new Map<TS.Node, readonly string[]>();
  const visit = (value: Value, trail: readonly string[]): void => {
    if (trails.has(value.node) || trail.length > MAX_TRAIL) return;
    trails.set(value.node, trail);
    if (value.kind === 'array') for (const item of value.items) visit(item.value, [...trail, '*']);
    if (value.kind === 'object') for (const [name, inner] of value.properties) visit(inner.value, [...trail, name]);
  };
  if (profile.definition) visit(profile.definition, []);
  return trails;
});

/** A value's trail: its path in the definition, such as `skills.include.*`. Empty for the definition itself. */
export function trailOf(profile: Profile, node: TS.Node): string | undefined {
  return trailsOf(profile).get(node)?.join('.');
}

/** The object literal in which this node is a key. */
export function objectOfKey(node: TS.Node): TS.ObjectLiteralExpression | undefined {
  const { parent } = node;
  return (parent as TS.NamedDeclaration).name === node && ts.isObjectLiteralExpression(parent.parent)
    ? parent.parent
    : undefined;
}

/** The trail of the property whose key or value is under the cursor. */
export function trailAt({ profile, node }: Site): string | undefined {
  const object = objectOfKey(node);
  const above = object && trailOf(profile, object);
  if (above === undefined) return trailOf(profile, node);
  return above === '' ? nameText(node) : `${above}.${nameText(node)}`;
}

function elementOfTag(profile: Profile, tag: TS.Node): Element | undefined {
  return elementsOf(profile).get(ts.isJsxSelfClosingElement(tag) ? tag : tag.parent);
}

/** The element whose tag name is under the cursor, in its opening or closing tag. */
export function elementNamedBy({ profile, node }: Site): Element | undefined {
  const name = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node ? node.parent : node;
  const { parent } = name;
  const isTag = (ts.isJsxOpeningLikeElement(parent) || ts.isJsxClosingElement(parent)) && parent.tagName === name;
  return isTag ? elementOfTag(profile, parent) : undefined;
}

/** The prop whose name or whole value is under the cursor. */
export function propAt({ profile, node }: Site): { element: Element; name: string; isValue: boolean } | undefined {
  const { parent } = wrapped(node);
  const attribute = ts.isJsxExpression(parent) ? parent.parent : parent;
  if (!ts.isJsxAttribute(attribute)) return undefined;
  const element = elementOfTag(profile, attribute.parent.parent);
  return element && { element, name: profile.text(attribute.name), isValue: attribute.name !== node };
}

/** The expression that a name stands for: for the `c` of `a.b.c`, all of it. */
export function expressionAt({ node }: Site): TS.Node {
  const { parent } = node;
  const isMember =
    (ts.isPropertyAccessExpression(parent) && parent.name === node) ||
    (ts.isElementAccessExpression(parent) && parent.argumentExpression === node && ts.isStringLiteralLike(node));
  return isMember ? parent : node;
}
