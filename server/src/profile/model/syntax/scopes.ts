/** Which declaration a name stands for. Types are left out: a `typeof` in one is no use of the value. */
import type * as TS from 'typescript';
import { ts } from '../../../core/runtime/libraries';

export interface Binding {
  readonly name: string;
  /** A variable, parameter, binding element, function, class, enum, namespace, or a part of an import. */
  readonly declaration: TS.NamedDeclaration;
  /** The places where the name is used as a value, in document order. */
  readonly references: TS.Identifier[];
  /** Whether the name is declared twice, or is an overloaded function, so that no one declaration defines it. */
  isRedeclared: boolean;
}

export class Scope {
  readonly #bindings = new Map<string, Binding>();
  /** The scope that a `var` in this scope is hoisted to. */
  readonly hoisting: Scope;

  constructor(
    private readonly parent?: Scope,
    hoists = true,
  ) {
    this.hoisting = hoists || !parent ? this : parent.hoisting;
  }

  declare(name: string, declaration: TS.NamedDeclaration): Binding {
    const binding = this.#bindings.get(name);
    if (binding) return Object.assign(binding, { isRedeclared: true });
    const created: Binding = { name, declaration, references: [], isRedeclared: false };
    this.#bindings.set(name, created);
    return created;
  }

  find(name: string): Binding | undefined {
    let binding = this.#bindings.get(name);
    for (let scope = this.parent; scope && !binding; scope = scope.parent) binding = scope.#bindings.get(name);
    return binding;
  }
}

/** The scope of a node's children. */
export function scopeWithin(node: TS.Node, outer: Scope): Scope {
  if (ts.isFunctionLike(node) || ts.isModuleBlock(node) || ts.isClassStaticBlockDeclaration(node)) {
    return new Scope(outer);
  }
  const isBlock =
    ts.isBlock(node) ||
    ts.isCaseBlock(node) ||
    ts.isCatchClause(node) ||
    ts.isClassExpression(node) ||
    ts.isIterationStatement(node, false);
  return isBlock ? new Scope(outer, false) : outer;
}

/**
 * What an identifier does: the scope in which it declares its name, `use` when it reads or writes a binding, or
 * undefined when it is only a label or the name of a member. `scope` is that of its parent's children.
 */
export function roleOf(identifier: TS.Identifier, scope: Scope, parentScope: Scope): Scope | 'use' | undefined {
  const kinds = ts.SyntaxKind;
  const parent = identifier.parent as TS.NamedDeclaration & Partial<Record<'propertyName' | 'label', TS.Node>>;
  if (ts.isExportSpecifier(parent) || parent.propertyName === identifier || parent.label === identifier) return;
  if (parent.name !== identifier) return 'use';
  switch (parent.kind) {
    case kinds.ShorthandPropertyAssignment:
      return 'use';
    case kinds.VariableDeclaration:
    case kinds.BindingElement:
      return isHoisted(parent) ? scope.hoisting : scope;
    case kinds.FunctionDeclaration:
      return parentScope;
    case kinds.Parameter:
    case kinds.FunctionExpression:
    case kinds.ClassDeclaration:
    case kinds.ClassExpression:
    case kinds.EnumDeclaration:
    case kinds.ModuleDeclaration:
    case kinds.ImportClause:
    case kinds.ImportSpecifier:
    case kinds.NamespaceImport:
    case kinds.ImportEqualsDeclaration:
      return scope;
    default:
      return undefined;
  }
}

function listFlagsOf(declaration: TS.Node): TS.NodeFlags | undefined {
  const { parent } = ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration;
  return ts.isVariableDeclarationList(parent) ? parent.flags & ts.NodeFlags.BlockScoped : undefined;
}

function isHoisted(declaration: TS.Node): boolean {
  return listFlagsOf(declaration) === ts.NodeFlags.None;
}

export function isConstant(declaration: TS.Node): boolean {
  return listFlagsOf(declaration) === ts.NodeFlags.Const;
}
