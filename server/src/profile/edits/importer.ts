import type * as TS from 'typescript';
import { ts } from '../../core/runtime/libraries';
import { insert, type TextEdit } from '../../core/text/edits';
import { rowOf } from '../../core/values';
import { partOf, type Profile } from '../model/profile';
import { isHostModule, namedImportsOf } from '../model/syntax/modules';
import { MODULES, SDK_MODULE } from '../upstream/modules';
import { quoted } from './code';

export function exportsValue(module: string, name: string): boolean {
  return rowOf(MODULES, module)?.exports.includes(name) ?? false;
}

export interface ValueImport {
  readonly module: string;
  readonly braces: TS.NamedImports;
}

/** The imports with braces that may bring in values. */
export const valueImportsOf = partOf((profile): ValueImport[] =>
  profile.imports.flatMap((reference) => {
    const braces = namedImportsOf(reference);
    return braces && !ts.isTypeOnlyImportDeclaration(braces.parent)
      ? [{ module: reference.specifier.text, braces }]
      : [];
  }),
);

/** How the file already spells each SDK name. */
const spellingsOf = partOf((profile): ReadonlyMap<string, string> => {
  const spellings = new Map<string, string>();
  for (const { node } of profile.imports) {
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
});

export function appendImports(braces: TS.NamedImports, names: readonly string[]): TextEdit {
  const last = braces.elements.at(-1);
  return insert(last?.end ?? braces.elements.pos, `${last ? ', ' : ''}${names.join(', ')}`);
}

/** Spells SDK names for new code, and imports those that the file lacks, in its own style. */
export class Importer {
  /** What to write in the braces, by module. */
  readonly #wanted = new Map<string, Set<string>>();

  constructor(private readonly profile: Profile) {}

  name(name: string): string {
    const known = spellingsOf(this.profile).get(name);
    if (known !== undefined) return known;
    const local = this.profile.topLevel.find(name) ? `Sdk${name}` : name;
    const module = this.#moduleOf(name);
    const wanted = this.#wanted.get(module) ?? new Set();
    this.#wanted.set(module, wanted.add(local === name ? name : `${name} as ${local}`));
    return local;
  }

  /** Call it after the last `name`. */
  edits(): TextEdit[] {
    const { profile } = this;
    const last = profile.tree.statements.findLast(ts.isImportDeclaration);
    const first = profile.tree.statements[0];
    return [...this.#wanted].map(([module, names]) => {
      const existing = valueImportsOf(profile).find((each) => each.module === module);
      if (existing) return appendImports(existing.braces, [...names]);
      const line = `import {${[...names].join(', ')}} from ${quoted(profile, module)};`;
      return last ? insert(last.end, `\n${line}`) : insert(first ? profile.span(first).start : 0, `${line}\n`);
    });
  }

  #moduleOf(name: string): string {
    const { style, imports } = this.profile;
    const isLegacy = style === 'legacy' && imports.some(({ specifier }) => isHostModule(specifier.text));
    const offers = (module: string): boolean =>
      exportsValue(module, name) && module.startsWith(SDK_MODULE) !== isLegacy;
    const used = valueImportsOf(this.profile).map(({ module }) => module);
    return (isLegacy ? [...used, ...Object.keys(MODULES)].find(offers) : undefined) ?? SDK_MODULE;
  }
}
