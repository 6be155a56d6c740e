/** What a module imports and exports. */
import type * as TS from 'typescript';
import { ts } from '../../../core/runtime/libraries';
import { accessedName, isAccess } from './nodes';
import type { Binding, Scope } from './scopes';

/** What the walk over a module's tree has gathered. */
interface Walked {
  readonly tree: TS.SourceFile;
  readonly topLevel: Scope;
  readonly literals: readonly TS.LiteralLikeNode[];
  readonly uses: readonly TS.Identifier[];
  bindingOf(node: TS.Node): Binding | undefined;
}

export interface ModuleReference {
  readonly specifier: TS.StringLiteralLike;
  /** The node that names the module: an import or export declaration, `import(...)` or `require(...)`. */
  readonly node: TS.Node;
}

export function isRelative(specifier: string): boolean {
  return /^\.\.?(?:[/\\]|$)/.test(specifier);
}

export function isHostModule(specifier: string): boolean {
  return specifier.startsWith('nbook/');
}

export function isTypeBoxModule(specifier: string): boolean {
  return /^(?:@sinclair\/)?typebox(?:\/|$)/.test(specifier);
}

function namesModule(source: Walked, specifier: TS.Node): boolean {
  const { parent } = specifier;
  if (ts.isLiteralTypeNode(parent)) return ts.isImportTypeNode(parent.parent) && parent.parent.argument === parent;
  if (!ts.isCallExpression(parent)) {
    return ts.isImportDeclaration(parent) || ts.isExportDeclaration(parent) || ts.isExternalModuleReference(parent);
  }
  const { expression: callee } = parent;
  const isRequire = ts.isIdentifier(callee) && callee.text === 'require' && !source.bindingOf(callee);
  return parent.arguments[0] === specifier && (isRequire || callee.kind === ts.SyntaxKind.ImportKeyword);
}

export function moduleReferences(source: Walked): ModuleReference[] {
  return source.literals.flatMap((specifier) =>
    ts.isStringLiteralLike(specifier) && namesModule(source, specifier) ? [{ specifier, node: specifier.parent }] : [],
  );
}

/** The names in an import's braces. Undefined when it has no braces. */
export function namedImportsOf({ node }: ModuleReference): TS.NamedImports | undefined {
  const bindings = ts.isImportDeclaration(node) ? node.importClause?.namedBindings : undefined;
  return bindings && ts.isNamedImports(bindings) ? bindings : undefined;
}

/** The name that an imported or re-exported value has in the other module. */
export function importedName(specifier: TS.ImportSpecifier | TS.ExportSpecifier): TS.ModuleExportName {
  return specifier.propertyName ?? specifier.name;
}

export interface Export {
  /** The local name, the expression or the declaration. Undefined for what comes from another module. */
  readonly local?: TS.Node;
  /** For a re-export, the other module and the name there. `name` is empty for the whole module. */
  readonly from?: { readonly specifier: TS.StringLiteralLike; readonly name: string };
  readonly statement: TS.Statement;
}

export interface Exports {
  /** The exported values, without types. The default export is `default`. */
  readonly byName: ReadonlyMap<string, Export>;
  /** The modules of `export *`, which may add any name but `default`. */
  readonly stars: readonly TS.StringLiteralLike[];
  /** Whether the module uses `module.exports` or `export =`, which may add any name. */
  readonly isCommonJs: boolean;
}

function namesBoundBy(name: TS.BindingName): TS.Identifier[] {
  if (ts.isIdentifier(name)) return [name];
  return name.elements.flatMap((element) => (ts.isBindingElement(element) ? namesBoundBy(element.name) : []));
}

function exportedBy(statement: TS.Statement, source: Walked): [string, Omit<Export, 'statement'>][] {
  if (ts.isExportAssignment(statement))
    return statement.isExportEquals ? [] : [['default', { local: statement.expression }]];
  if (ts.isExportDeclaration(statement)) {
    const { exportClause: clause, isTypeOnly, moduleSpecifier } = statement;
    if (!clause || isTypeOnly) return [];
    const originOf = (name: string): Omit<Export, 'statement'> =>
      moduleSpecifier && ts.isStringLiteralLike(moduleSpecifier)
        ? { from: { specifier: moduleSpecifier, name } }
        : { local: source.topLevel.find(name)?.declaration.name };
    if (ts.isNamespaceExport(clause)) return [[clause.name.text, originOf('')]];
    const values = clause.elements.filter((each) => !each.isTypeOnly);
    return values.map((each) => [each.name.text, originOf(importedName(each).text)]);
  }
  const modifiers = ts.canHaveModifiers(statement) ? (ts.getModifiers(statement) ?? []) : [];
  const has = (kind: TS.SyntaxKind): boolean => modifiers.some((modifier) => modifier.kind === kind);
  if (!has(ts.SyntaxKind.ExportKeyword)) return [];
  if (ts.isVariableStatement(statement)) {
    const names = statement.declarationList.declarations.flatMap(({ name }) => namesBoundBy(name));
    return names.map((name) => [name.text, { local: name }]);
  }
  if (!ts.isFunctionDeclaration(statement) && !ts.isClassDeclaration(statement)) return [];
  return [[has(ts.SyntaxKind.DefaultKeyword) ? 'default' : (statement.name?.text ?? ''), { local: statement }]];
}

export function exportsOf(source: Walked): Exports {
  const { statements } = source.tree;
  const byName = new Map<string, Export>();
  for (const statement of statements) {
    for (const [name, origin] of exportedBy(statement, source)) byName.set(name, { ...origin, statement });
  }
  const isExportsObject = (use: TS.Identifier): boolean =>
    use.text === 'exports' ||
    (use.text === 'module' && isAccess(use.parent) && accessedName(use.parent)?.text === 'exports');
  return {
    byName,
    stars: statements
      .filter(ts.isExportDeclaration)
      .flatMap(({ exportClause, isTypeOnly, moduleSpecifier }) =>
        exportClause || isTypeOnly ? [] : (moduleSpecifier ?? []),
      )
      .filter(ts.isStringLiteralLike),
    isCommonJs:
      statements.some((each) => ts.isExportAssignment(each) && each.isExportEquals) ||
      source.uses.some((use) => isExportsObject(use) && !source.bindingOf(use)),
  };
}
