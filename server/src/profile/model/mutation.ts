/** Finds the objects that a profile or its helpers change. `const` fixes a name, but not what is in its object. */
import type * as TS from 'typescript';
import { ts } from '../../core/runtime/libraries';
import type { Helpers } from './helpers';
import { isRelative } from './syntax/modules';
import { accessedName, accessOn, callOf, isAccess, isFunction, unwrapped, wrapped } from './syntax/nodes';
import type { Binding } from './syntax/scopes';
import type { Source } from './syntax/source';

const CHANGING_METHODS = new Set('push pop shift unshift splice sort reverse fill copyWithin'.split(' '));
const CHANGING_FUNCTIONS = /^(?:Object\.(?:assign|definePropert(?:y|ies))|Reflect\.(?:set|(?:define|delete)Property))$/;
/** The array methods whose callback gets the items themselves, and so may change them. */
const VISITING_METHODS = new Set(['forEach', 'map']);

/** Whether an expression is assigned to, counted up or down, or deleted. */
export function isWritten(node: TS.Node): boolean {
  const kinds = ts.SyntaxKind;
  const outer = wrapped(node);
  const { parent } = outer;
  if (ts.isBinaryExpression(parent)) {
    const operator = parent.operatorToken.kind;
    return parent.left === outer && operator >= kinds.FirstAssignment && operator <= kinds.LastAssignment;
  }
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) {
    return parent.operator === kinds.PlusPlusToken || parent.operator === kinds.MinusMinusToken;
  }
  if (ts.isArrayLiteralExpression(parent)) return isWritten(parent);
  if (ts.isPropertyAssignment(parent) || ts.isShorthandPropertyAssignment(parent)) return isWritten(parent.parent);
  return ts.isDeleteExpression(parent);
}

function firstParameterOf(callback: TS.Node | undefined): TS.BindingName | undefined {
  return callback && isFunction(callback) ? callback.parameters[0]?.name : undefined;
}

export class Mutations {
  /** The bindings known to be unchanged. All that were reached from an unchanged binding are unchanged too. */
  readonly #unchanged = new Set<Binding>();
  readonly #changed = new Set<Binding>();

  constructor(
    private readonly source: Source,
    private readonly helpers: Helpers,
  ) {}

  /** Whether the object, or one inside it, may change: through this name, an alias, or a function that is given it. */
  mayChange(start: Binding): boolean {
    if (this.#changed.has(start)) return true;
    const reached = new Set([start]);
    for (const binding of reached) {
      if (this.#unchanged.has(binding)) continue;
      const changes = (use: TS.Node): boolean => this.#changes(use, (name) => this.#reach(name, reached));
      if (!this.#changed.has(binding) && !this.helpers.usesOf(binding).some(changes)) continue;
      this.#changed.add(start).add(binding);
      return true;
    }
    for (const binding of reached) this.#unchanged.add(binding);
    return false;
  }

  #reach(name: TS.BindingName | undefined, reached: Set<Binding>): void {
    if (name && !ts.isIdentifier(name)) {
      for (const element of name.elements) if (ts.isBindingElement(element)) this.#reach(element.name, reached);
    }
    const binding = name && this.source.bindingOf(name);
    if (binding) reached.add(binding);
  }

  #changes(use: TS.Node, alias: (name: TS.BindingName | undefined) => void): boolean {
    let part: TS.Node = use;
    for (let access = accessOn(part); access; access = accessOn(part)) part = access;
    if (isAccess(part)) {
      const method = accessedName(part)?.text ?? '';
      const call = callOf(part);
      if (call && VISITING_METHODS.has(method)) alias(firstParameterOf(call.arguments[0]));
      if (isWritten(part) || (call && CHANGING_METHODS.has(method))) return true;
    }
    const outer = wrapped(part);
    const { parent } = outer;
    if (ts.isVariableDeclaration(parent)) alias(parent.name);
    if (ts.isForOfStatement(parent) && ts.isVariableDeclarationList(parent.initializer)) {
      alias(parent.initializer.declarations[0]?.name);
    }
    if (!ts.isCallExpression(parent) || parent.expression === outer) return false;
    if (parent.arguments[0] === outer && CHANGING_FUNCTIONS.test(this.source.text(parent.expression))) return true;
    const callee = this.helpers.originOf(parent.expression)?.declaration;
    const body =
      callee && ts.isVariableDeclaration(callee) && callee.initializer ? unwrapped(callee.initializer) : callee;
    if (body && isFunction(body)) alias(body.parameters.find((_, index) => parent.arguments[index] === outer)?.name);
    // A call into a file that is not followed, whose result is thrown away, can only be there for its effect.
    const module = callee && ts.findAncestor(callee, ts.isImportDeclaration)?.moduleSpecifier;
    return part === use && ts.isExpressionStatement(parent.parent) && isAuthorsModule(module);
  }
}

function isAuthorsModule(specifier: TS.Expression | undefined): boolean {
  return specifier !== undefined && ts.isStringLiteral(specifier) && isRelative(specifier.text);
}
