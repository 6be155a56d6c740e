/** The helper files of a profile, and what each import among them leads to. */
import type * as TS from 'typescript';
import { ts } from '../../core/runtime/libraries';
import { rowOf } from '../../core/values';
import { MODULES } from '../upstream/modules';
import { importedName, isHostModule, isRelative, isTypeBoxModule } from './syntax/modules';
import { accessedName, accessOn, isAccess, unwrapped } from './syntax/nodes';
import type { Binding } from './syntax/scopes';
import type { Source } from './syntax/source';

/** Finds the helper that a relative specifier names. Gives undefined for a file that is not followed. */
export type FindHelper = (importer: Source, specifier: string) => Source | undefined;

/** What an imported name stands for. */
export type Imported =
  /** A name, an expression or a declaration in a helper. */
  | { readonly kind: 'local'; readonly node: TS.Node }
  | { readonly kind: 'namespace'; readonly source: Source }
  /** A name of the SDK or of TypeBox. `name` is empty for the whole module. */
  | { readonly kind: 'sdk'; readonly module: string; readonly name: string };

/** The longest chain of re-exports that is followed. The limit also ends a cycle. */
const MAX_REEXPORTS = 32;

export class Helpers {
  /** Every file that the profile imports, directly or not. */
  readonly all: readonly Source[];
  readonly #bySpecifier = new Map<TS.Node, Source>();
  #importedUses: Map<Binding, TS.Node[]> | undefined;

  constructor(
    private readonly profile: Source,
    find: FindHelper,
  ) {
    const reached = new Map([[profile.path, profile]]);
    for (const source of reached.values()) {
      if (source !== profile && !source.isSound) continue;
      for (const { specifier } of source.imports) {
        const found = isRelative(specifier.text) ? find(source, specifier.text) : undefined;
        const helper = found && (reached.get(found.path) ?? found);
        if (helper) reached.set(helper.path, helper);
        if (helper?.isSound) this.#bySpecifier.set(specifier, helper);
      }
    }
    this.all = [...reached.values()].slice(1);
  }

  isFollowed(specifier: TS.Node): boolean {
    return this.#bySpecifier.has(specifier);
  }

  /** What a module exports under a name, through any re-exports. */
  exported(start: Source, name: string, depth = 0): Imported | undefined {
    const sources = new Set([start]);
    for (const { exports } of sources) {
      const { local, from } = exports.byName.get(name) ?? {};
      if (local) return { kind: 'local', node: local };
      if (from) return this.#fromModule(from.specifier, from.name, depth + 1);
      for (const specifier of name === 'default' ? [] : exports.stars) {
        const helper = this.#bySpecifier.get(specifier);
        if (helper) sources.add(helper);
      }
    }
    const stars = [...sources].flatMap(({ exports }) => exports.stars);
    const module = stars.find(({ text }) => name !== 'default' && rowOf(MODULES, text)?.exports.includes(name))?.text;
    return module === undefined ? undefined : { kind: 'sdk', module, name };
  }

  /** What an import's declaration stands for. Undefined if it is no import, or cannot be followed. */
  imported(declaration: TS.Node): Imported | undefined {
    const isImport =
      ts.isImportSpecifier(declaration) || ts.isNamespaceImport(declaration) || ts.isImportClause(declaration);
    if (!isImport || ts.isTypeOnlyImportDeclaration(declaration)) return undefined;
    const specifier = ts.findAncestor(declaration, ts.isImportDeclaration)?.moduleSpecifier;
    if (!specifier || !ts.isStringLiteral(specifier)) return undefined;
    if (ts.isImportSpecifier(declaration)) return this.#fromModule(specifier, importedName(declaration).text, 0);
    return this.#fromModule(specifier, ts.isImportClause(declaration) ? 'default' : '', 0);
  }

  /** The binding that a name, or a member of a helper's namespace, stands for in the file that declares it. */
  originOf(expression: TS.Node, depth = 0): Binding | undefined {
    const node = unwrapped(expression);
    const binding = this.profile.bindingOf(ts.isFunctionDeclaration(node) ? (node.name ?? node) : node);
    if (this.all.length === 0 || depth > MAX_REEXPORTS) return binding;
    const imported = isAccess(node) ? this.#member(node) : binding && this.imported(binding.declaration);
    return (imported?.kind === 'local' ? this.originOf(imported.node, depth + 1) : undefined) ?? binding;
  }

  /** Where a binding is used as a value: in its own file, and in each that imports it. */
  usesOf(binding: Binding): readonly TS.Node[] {
    if (this.all.length === 0) return binding.references;
    this.#importedUses ??= this.#findImportedUses();
    return [...binding.references, ...(this.#importedUses.get(binding) ?? [])];
  }

  #fromModule(specifier: TS.StringLiteralLike, name: string, depth: number): Imported | undefined {
    const module = specifier.text;
    if (isHostModule(module) || isTypeBoxModule(module)) return { kind: 'sdk', module, name };
    const source = depth > MAX_REEXPORTS ? undefined : this.#bySpecifier.get(specifier);
    return source && (name === '' ? { kind: 'namespace', source } : this.exported(source, name, depth));
  }

  #member(access: TS.PropertyAccessExpression | TS.ElementAccessExpression): Imported | undefined {
    const holder = this.profile.bindingOf(unwrapped(access.expression));
    const imported = holder && this.imported(holder.declaration);
    const name = accessedName(access)?.text;
    return imported?.kind === 'namespace' && name !== undefined ? this.exported(imported.source, name) : undefined;
  }

  #findImportedUses(): Map<Binding, TS.Node[]> {
    const uses = new Map<Binding, TS.Node[]>();
    for (const use of [this.profile, ...this.all].flatMap((source) => source.uses)) {
      const binding = this.profile.bindingOf(use);
      const imported = binding && this.imported(binding.declaration);
      const node = imported?.kind === 'namespace' ? accessOn(use) : use;
      const origin = imported && node && this.originOf(node);
      if (!origin || origin === binding) continue;
      if (!uses.has(origin)) uses.set(origin, []);
      uses.get(origin)?.push(node);
    }
    return uses;
  }
}
