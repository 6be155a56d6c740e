import { moveDown } from '../../core/json/edits';
import { schemaFaults } from '../../core/json/faults';
import { ANY_VALUE, type Schema } from '../../core/json/schema';
import { properties, propertyAt, type JsonProperty } from '../../core/json/document';
import { listOf, t } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { defineRule, fixOf } from '../../core/rules/rule';
import { showKey, showPath } from '../model/config/display';
import { versionsInUse } from '../model/config/version';
import { CONFIG_SCHEMA, DEVCODEX, schemaAt } from '../upstream/configSchema';
import { NEWEST_RELEASE, releaseOf } from '../upstream/releases';
import { configFile } from './checkers';
import { inFile, OWN, policies } from './examples';
import { renamer } from './jsonFixes';
import { onProperty } from './subjects';

const MAX_KEYS_LISTED = 8;

/** The known key that a property is a slip for. Its value must fit: a string under `url` is no misspelt `ssl`. */
function meantKey({ name, value }: JsonProperty, { properties: known = {} }: Schema): string | undefined {
  const meant = nearest(name, Object.keys(known));
  if (meant === undefined || meant.toLowerCase() === name.toLowerCase()) return meant;
  const faults = schemaFaults(value, known[meant] ?? ANY_VALUE);
  return faults.some(({ kind, path }) => kind === 'type' && path.length === 0) ? undefined : meant;
}

/** Whether a key is a DevCodex policy. Other tools have a `git` too, and `"language": "TypeScript"` is none. */
function isPolicy({ name, value }: JsonProperty): boolean {
  if (name === 'git' || (name === 'language' && !propertyAt(value, 'mode') && !propertyAt(value, 'locale')))
    return false;
  return schemaAt(CONFIG_SCHEMA, [...DEVCODEX, name]) !== undefined;
}

function meantRootKey(name: string): string | undefined {
  const lower = name === 'extension' ? 'extensions' : name.toLowerCase();
  return Object.keys(CONFIG_SCHEMA.properties ?? {}).find((known) => known !== name && known.toLowerCase() === lower);
}

export const configUnknownKey = defineRule({
  id: 'devcodex/config-unknown-key',
  severity: 'warning',
  summary: t('Nothing reads this key here.', '此处的键不会被读取。'),
  explanation: t(
    '`extensions.devcodex`, the objects in it, and `config.local.json` take only the keys that DevCodex knows. The root of `config.json` and `extensions` take any key, so there only a slip is reported: a known key in another case, `extension`, or a policy that belongs in `extensions.devcodex`. When `pluginVersion` or the installed DevCodex is newer than any release that we know, a key that is near no known one is only an info.',
    '`extensions.devcodex` 及其内部对象、`config.local.json` 只接受 DevCodex 已知的键。`config.json` 的根节点和 `extensions` 接受任意键，因此那里只报告笔误：大小写写错的已知键、`extension`，以及本应放在 `extensions.devcodex` 中的策略。若 `pluginVersion` 或已安装的 DevCodex 比已知的所有版本都新，与已知键都不相近的键只作为提示报告。',
  ),
  messages: {
    unknown: t('DevCodex does not read {key}.{hint}', 'DevCodex 不会读取 {key}。{hint}'),
    later: t(
      '{key} is not checked: DevCodex {version} is newer than {newest}, the newest release that Agent Contracts knows, and may read it.',
      '未检查 {key}：DevCodex {version} 比 Agent Contracts 已知的最新版本 {newest} 更新，可能会读取它。',
    ),
    misplaced: t(
      '"{key}" has no effect here. Move it into extensions.devcodex.',
      '“{key}”放在这里不会生效。请移到 extensions.devcodex 中。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      'Rename the key, or move it into `extensions.devcodex`.',
      '重命名该键，或将其移入 `extensions.devcodex`。',
    ),
  },
  example: inFile(`${OWN}/config.json`, '{\n  "autoAliases": ["@ship"]\n}\n', policies('"autoAliases": ["@ship"]')),
  on: configFile,
  check({ files, target, file, root, isLocal, faults }, report) {
    const rename = renamer(file);
    for (const { property, path, schema } of faults('unknown-key')) {
      if (!property) continue;
      const known = Object.keys(schema.properties ?? {});
      const meant = meantKey(property, schema);
      const version = meant ? undefined : versionsInUse(files, target).find((each) => !releaseOf(each));
      if (version !== undefined) {
        const values = { key: showPath(path), version, newest: NEWEST_RELEASE.version };
        report({ ...onProperty(file, property), message: 'later', severity: 'info', values });
        continue;
      }
      const { en, zh } = listOf(known, MAX_KEYS_LISTED);
      const hint = meant ? didYouMean(meant) : t(` Remove it, or use one of: ${en}.`, `请删除它，或改用：${zh}。`);
      report({
        ...onProperty(file, property),
        message: 'unknown',
        values: { key: showPath(path), hint },
        fixes: rename(property, meant),
      });
    }
    if (isLocal) return;
    for (const property of properties(root)) {
      const meant = meantRootKey(property.name);
      const values = { key: showKey(property.name), hint: didYouMean(meant) };
      if (meant) report({ ...onProperty(file, property), message: 'unknown', values, fixes: rename(property, meant) });
    }
    for (const [depth, object] of [root, propertyAt(root, 'extensions')?.value].entries()) {
      for (const property of properties(object).filter(isPolicy)) {
        const edits = object && moveDown(file, object, property, DEVCODEX.slice(depth));
        const fixes = edits
          ? [fixOf('unsafe', t('Move into extensions.devcodex', '移入 extensions.devcodex'), file.path, ...edits)]
          : [];
        report({ ...onProperty(file, property), message: 'misplaced', values: { key: property.name }, fixes });
      }
    }
  },
});
