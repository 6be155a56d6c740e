import { valueOf } from '../../core/json/document';
import { addMissing } from '../../core/json/edits';
import { listOf, t } from '../../core/language';
import { defineRule, type Fix } from '../../core/rules/rule';
import { isRecord } from '../../core/values';
import { declarationAt, type Declarations } from '../model/config/declared';
import { showPath } from '../model/config/display';
import { declaredVersion } from '../model/config/version';
import { DEVCODEX } from '../upstream/configSchema';
import { RELEASES, releaseOf } from '../upstream/releases';
import { wholeTarget } from './checkers';
import { inOverlay } from './examples';
import { onProperty } from './subjects';

const LAST_SHALLOW_RELEASE = RELEASES.findLast(({ merge }) => merge === 'two-levels')?.version;

/** The paths of the values that only the base sets. */
function inherited(declarations: Declarations, above: readonly string[]): string[] {
  return [...declarations].flatMap(([name, { members, layer }]) => {
    if (members) return inherited(members, [...above, name]);
    return layer.source === 'workspace' ? [showPath([...above, name])] : [];
  });
}

export const overlayShallowMerge = defineRule({
  id: 'devcodex/overlay-shallow-merge',
  severity: 'warning',
  summary: t(
    'The DevCodex release in use would drop policies of the base.',
    '所用的 DevCodex 版本会丢掉 base 中的策略。',
  ),
  explanation: t(
    `Releases up to ${LAST_SHALLOW_RELEASE} merge only two levels, so an overlay's \`extensions.devcodex\` replaces the base's entirely. It fires only when \`pluginVersion\` names such a release.`,
    `${LAST_SHALLOW_RELEASE} 及更早的版本只合并两层，overlay 的 \`extensions.devcodex\` 会整体替换 base 的。仅当 \`pluginVersion\` 指明这类版本时才报告。`,
  ),
  messages: {
    found: t(
      "In DevCodex {version} this object replaces the base's entirely, so the project loses {keys}. Copy what it needs here, or upgrade DevCodex.",
      '在 DevCodex {version} 中，此对象会整体替换 base 的同名对象，项目因此丢失 {keys}。请把需要的值复制过来，或升级 DevCodex。',
    ),
  },
  fix: { safety: 'unsafe', description: t("Copy the base's values into the overlay.", '把 base 的值复制到 overlay。') },
  example: inOverlay(
    '{\n  "pluginVersion": "1.17.0",\n  "extensions": { "devcodex": { "autoAliases": [] } }\n}\n',
    '"concurrency": { "mode": "serial" }',
    '"concurrency": { "mode": "serial" },\n      "autoAliases": []',
  ),
  on: wholeTarget,
  check({ declared }, report) {
    const version = declaredVersion(declared);
    const policies = declarationAt(declared, DEVCODEX);
    if (!version || releaseOf(version)?.merge !== 'two-levels' || !policies?.members || !policies.overridden) return;
    const { file, property, members, overridden } = policies;
    const lost = inherited(members, []);
    const ofBase = valueOf(overridden.property.value);
    if (lost.length === 0 || !isRecord(ofBase)) return;
    const changes = [{ path: file.path, edits: addMissing(file, property.value, ofBase) }];
    const fix: Fix = { title: t("Copy the base's values", '复制 base 的值'), safety: 'unsafe', changes };
    report({ ...onProperty(file, property), message: 'found', values: { version, keys: listOf(lost) }, fixes: [fix] });
  },
});
