import type { TObject } from '@sinclair/typebox';
import type { Checker, Domain } from '../domain';
import type { Files } from '../files/files';
import { asSchema } from '../json/schema';
import { basename, dirname } from '../paths';
import { encoding, internalError, tooDeep, tooLarge, unreadable } from '../rules/fileRules';
import type { RuleInfo } from '../rules/rule';
import { commentsOf, suppressionsIn, type Suppression } from '../rules/suppressions';
import { unusedSuppression } from '../rules/unusedSuppression';
import { invalidSettings, type SettingsSubject } from '../settings/invalidSettings';
import { SETTINGS_FILE, settingsSchema } from '../settings/schema';
import { settingsIn } from '../settings/settings';
import type { TextFile } from '../text/textFile';

const CORE_RULES = [encoding, internalError, invalidSettings, tooDeep, tooLarge, unreadable, unusedSuppression];

/** The domains, with everything that is looked up across them. */
export class Registry {
  readonly rules: ReadonlyMap<string, RuleInfo>;
  /** The ids of the domains that have had a file to check in this process. */
  readonly used = new Set<string>();
  #settingsSchema: TObject | undefined;

  readonly #settingsChecker: Checker<SettingsSubject> = {
    subjectsOf: (_, path) => [path],
    load: (files, path) => {
      const document = files.read(path) && settingsIn(files, dirname(path))?.document;
      return document && { path, document, schema: asSchema(this.settingsSchema) };
    },
    rules: [invalidSettings],
  };

  constructor(readonly domains: readonly Domain[]) {
    const ofDomains = domains.flatMap(({ checkers, reviewRules = [] }) => [
      ...checkers.flatMap((checker) => checker.rules),
      ...reviewRules,
    ]);
    this.rules = new Map([...CORE_RULES, ...ofDomains].map((rule) => [rule.id, rule]));
  }

  get settingsSchema(): TObject {
    return (this.#settingsSchema ??= settingsSchema(
      [...this.rules.values()],
      Object.fromEntries(this.domains.map(({ id, settings }) => [id, settings])),
    ));
  }

  claims(path: string, name = basename(path)): boolean {
    return name === SETTINGS_FILE || this.domains.some((domain) => domain.claims(path, name));
  }

  domainsOf(path: string): Domain[] {
    const name = basename(path);
    return this.domains.filter((domain) => domain.claims(path, name));
  }

  suppressionsIn(files: Files, file: TextFile): Suppression[] {
    return suppressionsIn(
      file,
      () => commentsOf(file) ?? this.domainsOf(file.path)[0]?.syntax?.comments(files, file.path) ?? [],
    );
  }

  checkersOf(path: string): readonly Checker[] {
    if (basename(path) === SETTINGS_FILE) return [this.#settingsChecker];
    const domains = this.domainsOf(path);
    for (const { id } of domains) this.used.add(id);
    return domains.flatMap((domain) => domain.checkers);
  }
}
