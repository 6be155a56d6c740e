import type * as TS from 'typescript';
import { ts } from '../../core/runtime/libraries';
import { rowOf } from '../../core/values';
import { partOf, type Profile } from '../model/profile';
import { isHostModule, namedImportsOf } from '../model/syntax/modules';
import { sourceOf, type Source } from '../model/syntax/source';
import { NEWEST_STYLE, styleOf } from '../upstream/generations';
import { MODULES, SDK_MODULE } from '../upstream/modules';
import { quoted } from './code';
import { insertAfter, insertAt, type FileEdit } from './fileEdit';

export function exportsValue(module: string, name: string): boolean {
  return rowOf(MODULES, module)?.exports.includes(name) ?? false;
}

export interface ValueImport {
  readonly module: string;
  readonly braces: TS.NamedImports;
}

/** The imports with braces that may bring in values. */
export function valueImportsOf(source: Source): ValueImport[] {
  return source.imports.flatMap((reference) => {
    const braces = namedImportsOf(reference);
    return braces && !ts.isTypeOnlyImportDeclaration(braces.parent)
      ? [{ module: reference.specifier.text, braces }]
      : [];
  });
}

/** Maps each SDK name that a file imports to the way the file spells it, such as an alias or `sdk.System`. */
function spellingsIn(profile: Profile, source: Source): ReadonlyMap<string, string> {
  const spellings = new Map<string, string>();
  for (const { node } of source.imports) {
    const bindings = ts.isImportDeclaration(node) ? node.importClause?.namedBindings : undefined;
    if (!bindings) continue;
    for (const { name: local } of ts.isNamedImports(bindings) ? bindings.elements : [bindings]) {
      const value = profile.resolve(local);
      if (value.kind !== 'sdk') continue;
      if (value.name !== '') spellings.set(value.name, local.text);
      for (const name of value.name === '' ? (rowOf(MODULES, value.module)?.exports ?? []) : []) {
        if (!spellings.has(name)) spellings.set(name, `${local.text}.${name}`);
      }
    }
  }
  return spellings;
}

/** The spellings of each file, cached because completion makes an importer for each node that it offers. */
const spellingsOf = partOf(
  (profile) => new Map(profile.sources.map((source) => [source, spellingsIn(profile, source)])),
);

export function appendImports(braces: TS.NamedImports, names: readonly string[]): FileEdit {
  const last = braces.elements.at(-1);
  return insertAt(sourceOf(braces), last?.end ?? braces.elements.pos, `${last ? ', ' : ''}${names.join(', ')}`);
}

/** Spells SDK names for new code, and imports those that the file lacks, in its own style. */
export class Importer {
  /** The names to import, by module, as they are written in the braces. */
  readonly #wanted = new Map<string, Set<string>>();

  readonly #source: Source;

  /** `near` is a node of the file that gets the new code. */
  constructor(
    private readonly profile: Profile,
    near: TS.Node,
  ) {
    this.#source = sourceOf(near);
  }

  name(name: string): string {
    const known = spellingsOf(this.profile).get(this.#source)?.get(name);
    if (known !== undefined) return known;
    const local = this.#source.topLevel.find(name) ? `Sdk${name}` : name;
    const module = this.#moduleOf(name);
    const wanted = this.#wanted.get(module) ?? new Set();
    this.#wanted.set(module, wanted.add(local === name ? name : `${name} as ${local}`));
    return local;
  }

  /** The edits that add the missing imports. Call it after the last call of `name`. */
  edits(): FileEdit[] {
    const source = this.#source;
    const last = source.tree.statements.findLast(ts.isImportDeclaration);
    const first = source.tree.statements[0];
    return [...this.#wanted].map(([module, names]) => {
      const existing = valueImportsOf(source).find((each) => each.module === module);
      if (existing) return appendImports(existing.braces, [...names]);
      const line = `import {${[...names].join(', ')}} from ${quoted(source, module)};`;
      if (last) return insertAfter(source.span(last), `\n${line}`);
      return insertAt(source, first ? source.span(first).start : 0, `${line}\n`);
    });
  }

  #moduleOf(name: string): string {
    const { style, everyImport } = this.profile;
    const importsHost = everyImport.some(({ specifier }) => isHostModule(specifier.text));
    const wanted = importsHost ? style : NEWEST_STYLE;
    const offers = (module: string): boolean => exportsValue(module, name) && styleOf([module]) === wanted;
    const used = valueImportsOf(this.#source).map(({ module }) => module);
    return [...used, ...Object.keys(MODULES)].find(offers) ?? SDK_MODULE;
  }
}
