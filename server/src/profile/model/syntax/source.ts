/** A parsed module, with everything that one walk over its tree can gather. */
import type * as TS from 'typescript';
import { query } from '../../../core/files/files';
import { MAX_NESTING } from '../../../core/limits';
import { ts } from '../../../core/runtime/libraries';
import type { Span, TextFile } from '../../../core/text/textFile';
import { exportsOf, moduleReferences, type Exports, type ModuleReference } from './modules';
import { isJsx, type JsxNode } from './nodes';
import { parse, parseText } from './parse';
import { roleOf, Scope, scopeWithin, type Binding } from './scopes';

export interface FileSpan extends Span {
  readonly path: string;
}

type OwnedNode = TS.Node & { owner: Source };

/** The file that a node is written in. */
export function sourceOf(node: TS.Node): Source {
  return (node as OwnedNode).owner;
}

interface Visit {
  readonly node: TS.Node;
  readonly scope: Scope;
  readonly parentScope: Scope;
  readonly depth: number;
  readonly inType: boolean;
}

/** Makes a test of whether `child` is inside brackets or tags of `parent`. A long sum or method chain is not. */
function nestingTest(): (parent: TS.Node, child: TS.Node) => boolean {
  const kinds = ts.SyntaxKind;
  const enclosing = new Set([
    ...[kinds.ParenthesizedExpression, kinds.ArrayLiteralExpression, kinds.ObjectLiteralExpression, kinds.Block],
    ...[kinds.JsxElement, kinds.JsxFragment, kinds.JsxAttributes, kinds.TemplateExpression, kinds.ModuleBlock],
    ...[kinds.ObjectBindingPattern, kinds.ArrayBindingPattern, kinds.CaseBlock],
    ...[kinds.ParenthesizedType, kinds.TypeLiteral, kinds.TupleType, kinds.TypeReference],
  ]);
  const trailing = new Set([kinds.CallExpression, kinds.NewExpression, kinds.ElementAccessExpression]);
  return (parent, child) =>
    enclosing.has(parent.kind) || (trailing.has(parent.kind) && (parent as TS.CallExpression).expression !== child);
}

/**
 * A parsed file, with lists of its nodes in document order. The methods take a node of any file. A text with `errors`
 * still has as much of a tree as could be recovered.
 */
export class Source {
  readonly tree: TS.SourceFile;
  /** The syntax errors, in the order that the parser met them. Later ones often only follow from the first. */
  readonly errors: readonly TS.DiagnosticWithLocation[];
  /** Where the text nests past the limit. The lists are then incomplete. */
  readonly tooDeepAt: number | undefined;
  readonly topLevel = new Scope();
  readonly calls: TS.CallExpression[] = [];
  readonly templates: TS.TaggedTemplateExpression[] = [];
  readonly jsx: JsxNode[] = [];
  /** Strings, the pieces of templates, regular expressions and JSX text. */
  readonly literals: TS.LiteralLikeNode[] = [];
  /** Each identifier that is used as a value. */
  readonly uses: TS.Identifier[] = [];
  readonly imports: readonly ModuleReference[];
  readonly exports: Exports;
  readonly #bindings = new Map<TS.Node, Binding>();

  constructor(readonly file: TextFile) {
    const parsed = parse(file);
    this.tree = parsed.tree ?? parseText(file.path, '');
    this.errors = parsed.tree ? parsed.errors : [];
    (this.tree as TS.Node as OwnedNode).owner = this;
    this.tooDeepAt = parsed.tree ? this.#walk() : parsed.gaveUpAt;
    this.imports = moduleReferences(this);
    this.exports = exportsOf(this);
  }

  get path(): string {
    return this.file.path;
  }

  /** Whether the file has no syntax error and is within the limit of nesting. */
  get isSound(): boolean {
    return this.errors.length === 0 && this.tooDeepAt === undefined;
  }

  /** The binding that an identifier declares or uses. Undefined for a global, and for any other node. */
  bindingOf(node: TS.Node): Binding | undefined {
    return sourceOf(node).#bindings.get(node);
  }

  span(node: TS.Node): FileSpan {
    const { path, tree } = sourceOf(node);
    return { path, start: node.getStart(tree), end: node.end };
  }

  /** A node's span, cut at the end of its first line, so that a finding does not underline a page. */
  headSpan(node: TS.Node): FileSpan {
    const span = this.span(node);
    return { ...span, end: Math.min(span.end, sourceOf(node).file.lineAt(span.start).end) };
  }

  text(node: TS.Node): string {
    return sourceOf(node).file.slice(this.span(node));
  }

  /** The spans of all comments. They are found in the text: outside a literal, `//` and `/*` always open one. */
  comments(): Span[] {
    const { text } = this.file;
    const comments: Span[] = [];
    const opener = /\/[/*]/g;
    let next = 0;
    for (let found = opener.exec(text); found; found = opener.exec(text)) {
      const start = found.index;
      while ((this.literals[next]?.end ?? Infinity) <= start) next++;
      const literal = this.literals[next];
      if (literal && (ts.isJsxText(literal) ? literal.pos : this.span(literal).start) <= start) {
        opener.lastIndex = literal.end;
        continue;
      }
      const closer = found[0] === '//' ? '\n' : '*/';
      const closerAt = text.indexOf(closer, start + 2);
      opener.lastIndex = closerAt === -1 ? text.length : closerAt + closer.trim().length;
      comments.push({ start, end: opener.lastIndex });
    }
    return comments;
  }

  /**
   * Sets parents, fills the lists and binds names. Returns the offset at which the text nests too deep, if it does. It
   * does not recurse, because a long sum makes a very deep tree.
   */
  #walk(): number | undefined {
    const nests = nestingTest();
    const useScopes: Scope[] = [];
    const pending: Visit[] = [
      { node: this.tree, scope: this.topLevel, parentScope: this.topLevel, depth: 0, inType: false },
    ];
    for (let visit = pending.pop(); visit; visit = pending.pop()) {
      const { node, scope: outer, depth } = visit;
      if (depth > MAX_NESTING) return this.span(node.parent).start;
      if (ts.isIdentifier(node)) {
        const role = visit.inType ? undefined : roleOf(node, outer, visit.parentScope);
        if (role === 'use') useScopes[this.uses.push(node) - 1] = outer;
        else if (role) this.#bindings.set(node, role.declare(node.text, node.parent as TS.NamedDeclaration));
        continue;
      }
      this.#gather(node);
      const scope = scopeWithin(node, outer);
      const inType = visit.inType || isType(node);
      const children: TS.Node[] = [];
      ts.forEachChild(node, (child) => void children.push(child));
      for (const child of children.reverse()) {
        (child as { parent: TS.Node }).parent = node;
        (child as OwnedNode).owner = this;
        pending.push({ node: child, scope, parentScope: outer, depth: depth + Number(nests(node, child)), inType });
      }
    }
    this.uses.forEach((use, index) => {
      const binding = useScopes[index]?.find(use.text);
      binding?.references.push(use);
      if (binding) this.#bindings.set(use, binding);
    });
    return undefined;
  }

  #gather(node: TS.Node): void {
    if (ts.isCallExpression(node)) this.calls.push(node);
    else if (ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) this.literals.push(node);
    else if (ts.isTaggedTemplateExpression(node)) this.templates.push(node);
    else if (isJsx(node)) this.jsx.push(node);
  }
}

function isType(node: TS.Node): boolean {
  // `class A extends B` and `f<T>` are values, though the parser gives them the kind of a type.
  if (ts.isExpressionWithTypeArguments(node)) {
    return ts.isHeritageClause(node.parent) && node.parent.token === ts.SyntaxKind.ImplementsKeyword;
  }
  return ts.isTypeNode(node) || ts.isInterfaceDeclaration(node);
}

/** Parses a file that is no profile, once for all profiles that import it. Undefined when it cannot be read. */
export const sourceAt = query(
  (files, path): Source | undefined => {
    const file = files.read(path);
    return file && new Source(file);
  },
  { heavy: true },
);
