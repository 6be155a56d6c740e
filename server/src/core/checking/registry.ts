import type { TObject } from '@sinclair/typebox';
import type { Checker, Family } from '../family';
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
    rules: [invalidSettings],
  };

  constructor(readonly families: readonly Family[]) {
    const ofFamilies = families.flatMap(({ checkers, reviewRules = [] }) => [
      ...checkers.flatMap((checker) => checker.rules),
      ...reviewRules,
    ]);
    this.rules = new Map([...CORE_RULES, ...ofFamilies].map((rule) => [rule.id, rule]));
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

  suppressionsIn(files: Files, file: TextFile): Suppression[] {
    return suppressionsIn(
      file,
      () => commentsOf(file) ?? this.familiesOf(file.path)[0]?.syntax?.comments(files, file.path) ?? [],
    );
  }

  checkersOf(path: string): readonly Checker[] {
    if (basename(path) === SETTINGS_FILE) return [this.#settingsChecker];
    const families = this.familiesOf(path);
    for (const { id } of families) this.used.add(id);
    return families.flatMap((family) => family.checkers);
  }
}
