/** The outline: the key, the schemas, tools and form, and the node tree. */
import type * as TS from 'typescript';
import type { Document, DocumentSymbol } from '../../core/features';
import type { Span } from '../../core/text/textFile';
import { formOf } from '../model/form';
import type { Profile } from '../model/profile';
import { elementsOf, type Element } from '../model/prompt';
import { objectShapeOf, shapeOf, shapeText } from '../model/shapes';
import { toolsetOf } from '../model/toolset';
import { given, nonBlankStringOf, objectOf, stringOf, valueAt, type Property } from '../model/values';
import { SCHEMA_MEMBERS } from '../upstream/definition';
import { isProfileFile, summaryOf } from '../workspace/summary';
import { profileIn } from './cursor';

/** The props that tell one node from its siblings. */
const TELLING_PROPS = ['id', 'path', 'kind', 'mode', 'toolCallId', 'watchPath'];

function holds(outer: Span & { path?: string }, inner: Span & { path?: string }): boolean {
  return outer.path === inner.path && outer.start <= inner.start && inner.end <= outer.end;
}

/** A member's symbol. A value in a `const` is shown there, since an editor needs each child inside its parent. */
function memberSymbol(
  profile: Profile,
  member: Property,
  symbol: Pick<DocumentSymbol, 'kind' | 'detail' | 'children'>,
): DocumentSymbol {
  const own = profile.span(member.node);
  const value = profile.span(member.value.node);
  const isInPlace = holds(own, value) || !profile.holds(member.value.node);
  const span = isInPlace ? own : value;
  const children = symbol.children?.map((child) =>
    holds(span, child.span) ? child : { ...child, span, selection: undefined },
  );
  return { ...symbol, name: member.name, span, selection: isInPlace ? profile.span(member.key) : undefined, children };
}

function leaf(
  profile: Profile,
  name: string,
  kind: DocumentSymbol['kind'],
  node: TS.Node,
  detail?: string,
): DocumentSymbol {
  return { name: name.trim() || '""', kind, span: profile.span(node), detail };
}

function schemaSymbol(profile: Profile, member: Property): DocumentSymbol {
  const shape = objectShapeOf(shapeOf(member.value));
  const children = [...(shape?.fields ?? [])].map(([name, field]) =>
    leaf(
      profile,
      field.optional ? `${name}?` : name,
      'property',
      field.property?.node ?? member.value.node,
      shapeText(field.shape, 0),
    ),
  );
  return memberSymbol(profile, member, { kind: 'object', detail: shape?.contract, children });
}

function toolsSymbol(profile: Profile, member: Property): DocumentSymbol {
  const children = [...toolsetOf(profile).tools.values()].map(({ key, node }) => leaf(profile, key, 'function', node));
  return memberSymbol(profile, member, { kind: 'object', children });
}

function formSymbol(profile: Profile, member: Property): DocumentSymbol {
  const children = (formOf(profile)?.fields ?? []).flatMap(({ value }) => {
    const path = stringOf(valueAt(value, 'path'));
    const component = stringOf(given(objectOf(value), 'component')?.value);
    return path === undefined ? [] : [leaf(profile, path, 'key', value.node, component)];
  });
  return memberSymbol(profile, member, { kind: 'object', children });
}

/** The symbols of the JSX elements, nested as written: one inside a call such as `map` goes under the outer one. */
function nodeTrees(profile: Profile): DocumentSymbol[] {
  const trees: DocumentSymbol[] = [];
  const open: { readonly span: Span; readonly children: DocumentSymbol[] }[] = [];
  const detailOf = ({ props }: Element): string | undefined =>
    TELLING_PROPS.map((name) => nonBlankStringOf(given(props, name)?.value)).find(Boolean);
  for (const element of profile.jsx.flatMap((node) => elementsOf(profile).get(node) ?? [])) {
    const name = element.name ?? profile.file.slice(element.tag).trim();
    if (name === '') continue;
    const span = profile.span(element.node);
    while (open.length > 0 && !holds(open.at(-1)?.span ?? span, span)) open.pop();
    const symbol = {
      name,
      kind: 'class' as const,
      span,
      selection: element.tag,
      detail: detailOf(element),
      children: [],
    };
    (open.at(-1)?.children ?? trees).push(symbol);
    open.push(symbol);
  }
  return trees;
}

export function symbols(document: Document): DocumentSymbol[] {
  const profile = profileIn(document);
  if (!profile) return [];
  const symbolOf = (member: string, make: typeof toolsSymbol): DocumentSymbol[] => {
    const property = profile.member(member);
    return property && profile.holds(property.node) ? [make(profile, property)] : [];
  };
  // The key gets no children, because an editor pins a symbol's first line above all the text that it spans.
  return [
    ...workspaceSymbols(document),
    ...SCHEMA_MEMBERS.flatMap((member) => symbolOf(member, schemaSymbol)),
    ...symbolOf('tools', toolsSymbol),
    ...symbolOf('settingsForm', formSymbol),
    ...nodeTrees(profile),
  ];
}

/** Gives only the profile's key, so that a search of the workspace needs no syntax tree. */
export function workspaceSymbols({ files, file }: Document): DocumentSymbol[] {
  if (!isProfileFile(files, file.path)) return [];
  const { key, name, keySpan, call } = summaryOf(files, file.path);
  return [{ name: key.trim() || '""', detail: name, kind: 'namespace', span: keySpan ?? call }];
}
