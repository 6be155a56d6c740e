/** The JSX of a profile, as nodes that stand in zones. */
import type * as TS from 'typescript';
import { ts } from '../../core/runtime/libraries';
import { isNodeName, isTextZone, NODES, standsIn, type NodeName, type Zone } from '../upstream/nodes';
import { partOf, type Profile } from './profile';
import { isJsx, unwrapped, type JsxNode } from './syntax/nodes';
import { sourceOf, type FileSpan } from './syntax/source';
import type { Properties } from './values';

interface Placed {
  /** The nearest enclosing element. Undefined if a function, call, variable or attribute stands between. */
  readonly parent: Element | undefined;
  /** The zone that the element or text stands in, when that is known. */
  readonly zone: Zone | undefined;
  /** The nearest `If`, or the branch of the nearest operator, that decides whether it is rendered. */
  readonly guard: TS.Node | undefined;
}

export interface Element extends Placed {
  /** `markup` has a lower-case tag. `foreign` is the author's component, or a node that we do not know. */
  readonly kind: 'node' | 'markup' | 'undeclared' | 'foreign';
  readonly node: JsxNode;
  /** The SDK's name of the node, however its tag is spelled. */
  readonly name: NodeName | undefined;
  /** The name in its opening tag, or `<>`. */
  readonly tag: FileSpan;
  readonly props: Properties;
  /** The zone of its children, when that is known. */
  readonly inner: Zone | undefined;
  readonly content: readonly Content[];
}

/** JSX text, a string or a template that is known not to be blank. */
export interface PromptText extends Placed {
  readonly kind: 'text';
  readonly node: TS.Node;
  /** The span of the text, without the blank space at its ends. */
  readonly span: FileSpan;
}

export type Content = Element | PromptText;

function openingOf(node: JsxNode): TS.JsxOpeningLikeElement | undefined {
  if (ts.isJsxFragment(node)) return undefined;
  return ts.isJsxElement(node) ? node.openingElement : node;
}

export function trimmedSpan(node: TS.JsxText): FileSpan {
  const { pos, end, text } = node;
  return { path: sourceOf(node).path, start: end - text.trimStart().length, end: pos + text.trimEnd().length };
}

/** Whether an element is an `If` or a fragment, whose children stand in the same zone as it does. */
function isTransparent({ name }: Element): boolean {
  return name !== undefined && NODES[name].zone === 'parent';
}

/** The nearest enclosing element that has a zone of its own. */
export function holderOf({ parent }: Placed): Element | undefined {
  let holder = parent;
  while (holder && isTransparent(holder)) holder = holder.parent;
  return holder;
}

export function ancestorOf({ parent }: Placed, isWanted: (element: Element) => boolean): Element | undefined {
  let ancestor = parent;
  while (ancestor && !isWanted(ancestor)) ancestor = ancestor.parent;
  return ancestor;
}

/** Whether a node may stand where this element or text does. Where the zone is unknown, anything may. */
export function mayStandAt(name: NodeName, { zone, parent }: Placed): boolean {
  const info = NODES[name];
  return zone === undefined || (standsIn(info, zone) && !(info.direct && parent && isTransparent(parent)));
}

/** The nodes in whose zone a node may stand. */
export function holdersOf(name: NodeName): NodeName[] {
  return Object.keys(NODES)
    .filter(isNodeName)
    .filter((holder) => NODES[holder].zone !== 'parent' && standsIn(NODES[name], NODES[holder].zone));
}

export function isMisplaced(content: Content): boolean {
  if (content.kind === 'text') return content.zone !== undefined && !isTextZone(content.zone);
  return content.name !== undefined && !mayStandAt(content.name, content);
}

interface Branch {
  readonly node: TS.Node;
  readonly guard: TS.Node | undefined;
}

function branchesOf({ node, guard }: Branch): Branch[] | undefined {
  const kinds = ts.SyntaxKind;
  const guarded = (...branches: TS.Node[]): Branch[] => branches.map((branch) => ({ node: branch, guard: branch }));
  if (ts.isJsxExpression(node)) return node.expression ? [{ node: node.expression, guard }] : [];
  if (ts.isArrayLiteralExpression(node)) return node.elements.map((element) => ({ node: element, guard }));
  if (ts.isConditionalExpression(node)) return guarded(node.whenTrue, node.whenFalse);
  if (!ts.isBinaryExpression(node)) return undefined;
  const operator = node.operatorToken.kind;
  if (operator === kinds.AmpersandAmpersandToken) return guarded(node.right);
  const isFallback = operator === kinds.BarBarToken || operator === kinds.QuestionQuestionToken;
  return isFallback ? guarded(node.left, node.right) : undefined;
}

/** The expressions that these nodes may evaluate to, in order, through braces, arrays, `&&`, `||`, `??` and `?:`. */
function leavesOf(nodes: readonly TS.Node[], guard: TS.Node | undefined): Branch[] {
  const leaves: Branch[] = [];
  const pending: Branch[] = nodes.map((node) => ({ node, guard })).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const branch = { node: unwrapped(next.node), guard: next.guard };
    const branches = branchesOf(branch);
    if (branches) for (const each of branches.reverse()) pending.push(each);
    else leaves.push(branch);
  }
  return leaves;
}

const BLANK_REFERENCE = /&(?:nbsp|e[mn]sp|thinsp|#(?:9|10|32|160)|#x(?:a|20|a0));/gi;

function fixedTextOf(profile: Profile, node: TS.Node): string {
  if (ts.isJsxText(node)) return node.text.replace(BLANK_REFERENCE, '');
  const template = ts.isTaggedTemplateExpression(node) && profile.resolver.isProfileText(node) ? node.template : node;
  if (ts.isStringLiteralLike(template)) return template.text;
  if (!ts.isTemplateExpression(template)) return '';
  return template.head.text + template.templateSpans.map(({ literal }) => literal.text).join('');
}

function identify(profile: Profile, tag: TS.JsxTagNameExpression | undefined): Pick<Element, 'kind' | 'name'> {
  if (!tag) return { kind: 'node', name: 'Fragment' };
  const isMarkup = ts.isJsxNamespacedName(tag) || (ts.isIdentifier(tag) && /^[a-z]|-/.test(tag.text));
  if (isMarkup) return { kind: 'markup', name: undefined };
  const value = profile.resolve(tag);
  if (value.kind === 'sdk' && isNodeName(value.name)) return { kind: 'node', name: value.name };
  let first: TS.Node = tag;
  while (ts.isPropertyAccessExpression(first)) first = first.expression;
  return { kind: ts.isIdentifier(first) && !profile.bindingOf(first) ? 'undeclared' : 'foreign', name: undefined };
}

/** Every element of the profile and its helpers, each before its content. */
export const elementsOf = partOf((profile): ReadonlyMap<TS.Node, Element> => {
  const elements = new Map<TS.Node, Element>();
  const build = (node: JsxNode, place: Placed): Element => {
    const opening = openingOf(node);
    const { kind, name } = identify(profile, opening?.tagName);
    const zone = name && NODES[name].zone;
    const content: Content[] = [];
    const element: Element = {
      ...place,
      kind,
      name,
      node,
      tag: profile.span(opening?.tagName ?? (node as TS.JsxFragment).openingFragment),
      props: profile.resolver.propertiesOf(opening?.attributes.properties ?? []),
      inner: zone === 'parent' ? place.zone : zone,
      content,
    };
    elements.set(node, element);
    const children = ts.isJsxSelfClosingElement(node) ? [] : node.children;
    for (const { node: leaf, guard } of leavesOf(children, name === 'If' ? node : place.guard)) {
      const inside = { parent: element, zone: element.inner, guard };
      if (isJsx(leaf)) content.push(build(leaf, inside));
      else if (fixedTextOf(profile, leaf).trim() !== '') {
        const span = ts.isJsxText(leaf) ? trimmedSpan(leaf) : profile.span(leaf);
        content.push({ ...inside, kind: 'text', node: leaf, span });
      }
    }
    return element;
  };
  for (const node of profile.sources.flatMap(({ jsx }) => jsx)) {
    if (!elements.has(node)) build(node, { parent: undefined, zone: undefined, guard: undefined });
  }
  return elements;
});

export function nodesNamed(profile: Profile, name: NodeName): Element[] {
  return [...elementsOf(profile).values()].filter((element) => element.name === name);
}

/** An element's content, with each `If` and fragment replaced by its own content. */
export function flatContentOf({ content }: Element): Content[] {
  return content.flatMap((each) => (each.kind !== 'text' && isTransparent(each) ? flatContentOf(each) : [each]));
}
