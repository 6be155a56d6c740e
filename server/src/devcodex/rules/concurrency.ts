/** The rules about locks. A project may add locks, but can neither remove one nor allow parallel mutation. */
import { listOf, t } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { defineRule, fixOf } from '../../core/rules/rule';
import { declarationAt } from '../model/config/declared';
import { showPath } from '../model/config/display';
import { appendItems } from '../../core/json/edits';
import { scopesIn, soundItems } from '../model/config/lists';
import { SCOPES } from '../upstream/configSchema';
import { configFile, wholeTarget } from './checkers';
import { inOverlay, inPolicies, policies } from './examples';
import { keyRemoval, renamer } from './jsonFixes';
import { onProperty } from './subjects';

function locks(scopes: string): string {
  return `"concurrency": { "locks": { "additionalSingleWriterScopes": [${scopes}] } }`;
}

export const concurrencyWeakened = defineRule({
  id: 'devcodex/concurrency-weakened',
  severity: 'error',
  summary: t('A key tries to loosen the locks, or to allow parallel writes.', '该键试图放宽锁或允许并行写入。'),
  explanation: t(
    'The core single-writer scopes are fixed, and mutation is always serial. So `locks` takes only `additionalSingleWriterScopes`, and no key in `concurrency` can speak of mutation or writing.',
    '核心单写者域是固定的，写操作始终串行。因此 `locks` 只接受 `additionalSingleWriterScopes`，`concurrency` 中也不存在任何涉及写入的键。',
  ),
  messages: {
    found: t(
      '{key} is not allowed: a project may add single-writer scopes, but cannot remove one or let writes run in parallel. Remove it.{hint}',
      '不允许使用 {key}：项目可以追加单写者域，但不能移除它们，也不能让写操作并行。请删除它。{hint}',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t('Remove the key, or respell it if it is a slip.', '删除该键；若是笔误则改正拼写。'),
  },
  example: inPolicies(
    '"concurrency": { "mode": "auto", "allowParallelMutation": true }',
    '"concurrency": { "mode": "auto" }',
  ),
  on: configFile,
  check({ file, faults }, report) {
    const rename = renamer(file);
    for (const { property, path, schema } of faults('weakening')) {
      if (!property) continue;
      const meant = nearest(property.name, Object.keys(schema.properties ?? {}));
      report({
        ...onProperty(file, property),
        message: 'found',
        values: { key: showPath(path), hint: didYouMean(meant) },
        // Removing a misspelt list of scopes would take away locks that the author meant to add.
        fixes: meant
          ? [...rename(property, meant), { ...keyRemoval(file, property), safety: 'choice' }]
          : [keyRemoval(file, property)],
      });
    }
  },
});

export const lockScopeDropped = defineRule({
  id: 'devcodex/lock-scope-dropped',
  severity: 'warning',
  summary: t("An overlay's lock scopes leave out one of the base's.", 'overlay 的单写者域漏掉了 base 中的域。'),
  explanation: t(
    "Arrays are never joined. An overlay that adds a scope must repeat the base's, or this project loses those locks.",
    '数组不会合并。overlay 追加单写者域时必须把 base 中的域也写上，否则此项目会失去这些锁。',
  ),
  messages: {
    found: t(
      "This list replaces the base's, so the project loses the lock on {scopes}. Add what is missing.",
      '此列表会整体替换 base 的列表，项目因此失去 {scopes} 的锁。请补上。',
    ),
  },
  fix: { safety: 'unsafe', description: t("Add the base's scopes.", '补上 base 中的域。') },
  example: inOverlay(policies(locks('"db-migration"')), locks('"cache"'), locks('"cache", "db-migration"')),
  on: wholeTarget,
  check({ declared }, report) {
    const declaration = declarationAt(declared, SCOPES);
    if (declaration?.property.value.type !== 'array') return;
    const { file, property, overridden } = declaration;
    const kept = new Set(scopesIn(property.value).map(({ text }) => text));
    const dropped = soundItems(scopesIn(overridden?.property.value)).filter((scope) => !kept.has(scope));
    if (dropped.length === 0) return;
    const fix = fixOf(
      'unsafe',
      t("Add the base's scopes", '补上 base 中的域'),
      file.path,
      appendItems(file, property.value, dropped),
    );
    report({ ...onProperty(file, property), message: 'found', values: { scopes: listOf(dropped) }, fixes: [fix] });
  },
});
