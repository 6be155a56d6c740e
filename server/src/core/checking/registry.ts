import type { TObject } from '@sinclair/typebox';
import type { Family } from '../family';
import type { Files } from '../files/files';
import { SETTINGS_FILE } from '../files/settingsFile';
import { asSchema } from '../json/schema';
import { basename, compareStrings, dirname } from '../paths';
import * as coreRules from '../rules';
import { checkersOf, type Checker, type Finding, type Rule, type RuleInfo } from '../rules/rule';
import { commentsOf, suppressionsIn, type Suppression } from '../rules/suppressions';
import { checkSettings, type SettingsSubject } from '../rules/invalidSettings';
import { settingsSchema } from '../settings/schema';
import { settingsIn } from '../settings/settings';
import type { Span, TextFile } from '../text/textFile';

/** The families, with everything that is looked up across them. */
export class Registry {
  readonly rules: ReadonlyMap<string, RuleInfo>;
  /** The ids of the families that have had a file to check in this process. */
  readonly used = new Set<string>();
  #settingsSchema: TObject | undefined;

  readonly #settingsChecker: Checker<SettingsSubject> = {
    subjectsOf: (_, path) => [path],
    load: (files, path) => {
      const document = files.read(path) && settingsIn(files, dirname(path))?.document;
      return document && { path, document, schema: asSchema(this.settingsSchema) };
    },
  };

  readonly #rulesOn = new Map<Checker, Rule[]>();
  readonly #checkersOf = new Map<Family, readonly Checker[]>();

  constructor(readonly families: readonly Family[]) {
    const lists: Family['rules'][] = [coreRules, ...families.map((family) => family.rules)];
    const rules = lists.flatMap((list) => Object.values(list).sort((a, b) => compareStrings(a.id, b.id)));
    this.rules = new Map(rules.map((rule) => [rule.id, rule]));
    if (this.rules.size < rules.length) throw new Error('Two rules have one id.');
    this.#rulesOn.set(this.#settingsChecker, [{ ...coreRules.invalidSettings, check: checkSettings }]);
    for (const rule of rules) {
      for (const checker of checkersOf(rule)) this.#rulesOn.set(checker, [...this.rulesOn(checker), rule]);
    }
    for (const family of families) {
      const checkers = new Set(Object.values(family.rules).flatMap(checkersOf));
      this.#checkersOf.set(family, [...checkers, ...(family.checkersWithoutRules ?? [])]);
    }
  }

  rulesOn(checker: Checker): readonly Rule[] {
    return this.#rulesOn.get(checker) ?? [];
  }

  get settingsSchema(): TObject {
    return (this.#settingsSchema ??= settingsSchema(
      [...this.rules.values()],
      Object.fromEntries(this.families.map(({ id, settings }) => [id, settings])),
    ));
  }

  claims(path: string, name = basename(path)): boolean {
    return name === SETTINGS_FILE || this.families.some((family) => family.claims(path, name));
  }

  familiesOf(path: string): Family[] {
    const name = basename(path);
    return this.families.filter((family) => family.claims(path, name));
  }

  /** A finding with all its fixes, those that cost a search included. */
  withSearchedFixes<T extends Finding>(files: Files, finding: T): T {
    const searched = this.rules.get(finding.rule)?.searchFixes?.(files, finding);
    return searched ? { ...finding, fixes: [...finding.fixes, ...searched] } : finding;
  }

  suppressionsIn(files: Files, file: TextFile): Suppression[] {
    // A finding may stand in a file that no family claims, such as the helper of a profile under no root.
    const commentsInCode = (): readonly Span[] =>
      this.families.flatMap((family) => family.syntax?.comments(files, file.path) ?? []);
    return suppressionsIn(file, () => commentsOf(file) ?? commentsInCode());
  }

  checkersOf(path: string): readonly Checker[] {
    if (basename(path) === SETTINGS_FILE) return [this.#settingsChecker];
    const families = this.familiesOf(path);
    for (const { id } of families) this.used.add(id);
    return families.flatMap((family) => this.#checkersOf.get(family) ?? []);
  }
}
