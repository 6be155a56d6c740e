/** What only `config.local.json` can get wrong. */
import { properties, propertyAt, type JsonProperty } from '../../core/json/document';
import { t, type Text } from '../../core/language';
import { defineRule } from '../../core/rules/rule';
import { showKey } from '../model/config/display';
import { configFile } from './checkers';
import { inFile, OWN } from './examples';
import { keyRemoval } from './jsonFixes';
import { onProperty } from './subjects';

const EXAMPLE = `${OWN}/config.local.json`;
const NAMESPACE = /^[a-z0-9][a-z0-9-]*(?:\.[a-z0-9-]+)*$/;

export const localReservedKey = defineRule({
  id: 'devcodex/local-reserved-key',
  severity: 'error',
  summary: t('The local file sets a key of config.json.', '本地配置设置了属于 config.json 的键。'),
  explanation: t(
    '`config.local.json` holds private connection data. It is never merged into `config.json`, so it cannot set `mode`, `agent` or `pluginVersion`.',
    '`config.local.json` 用于保存私有的连接信息，不会合并到 `config.json`，因此不能设置 `mode`、`agent` 或 `pluginVersion`。',
  ),
  messages: {
    found: t(
      'config.local.json cannot override "{key}". Set it in config.json.',
      'config.local.json 不能覆盖“{key}”。请在 config.json 中设置。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Remove the key.', '删除该键。') },
  example: inFile(EXAMPLE, '{ "mode": "dev", "notes": "My laptop" }\n', '{ "notes": "My laptop" }\n'),
  on: configFile,
  check({ file, faults }, report) {
    for (const { property } of faults('reserved-key')) {
      if (property)
        report({
          ...onProperty(file, property),
          message: 'found',
          values: { key: property.name },
          fixes: [keyRemoval(file, property)],
        });
    }
  },
});

/** What an extension lacks. A key of the wrong type counts as present here, because `config-type` reports it. */
function needsOf({ name, value }: JsonProperty): Text[] {
  const description = propertyAt(value, 'description')?.value;
  const isBlank = !description || (description.type === 'string' && String(description.value).trim() === '');
  const isEmpty = !propertyAt(value, 'refs') && !propertyAt(value, 'config');
  const isObject = value.type === 'object';
  return [
    NAMESPACE.test(name)
      ? []
      : t('a lower-case name like "billing" or "acme.billing"', '形如 "billing" 或 "acme.billing" 的小写名称'),
    isObject && isBlank ? t('a "description" that is not blank', '非空的 "description"') : [],
    isObject && isEmpty ? t('"refs" or "config"', '"refs" 或 "config"') : [],
  ].flat();
}

export const localExtensionInvalid = defineRule({
  id: 'devcodex/local-extension-invalid',
  severity: 'error',
  summary: t('An extension of the local file is misnamed or incomplete.', '本地配置中的扩展命名有误或不完整。'),
  explanation: t(
    'Its name is lower-case kebab, perhaps with dots. It needs a `description`, and `refs` or `config`. Each key of `refs` is `secretRef` or ends in `Env`. Each local file must be valid by itself, so an overlay repeats the description.',
    '扩展名须为小写 kebab 形式，可带点号；必须有 `description`，以及 `refs` 或 `config`。`refs` 的键须为 `secretRef` 或以 `Env` 结尾。每个本地配置文件都必须单独有效，因此 overlay 中也要写 description。',
  ),
  messages: {
    extension: t('The extension "{name}" needs {needs}.', '扩展“{name}”需要：{needs}。'),
    reference: t(
      '"{key}" cannot be a key of refs. Name it "secretRef", end it in "Env", or move it to "config".',
      '“{key}”不能作为 refs 的键。请命名为 "secretRef" 或以 "Env" 结尾，或移到 "config" 中。',
    ),
  },
  example: inFile(
    EXAMPLE,
    '{\n  "extensions": {\n    "billing": { "refs": { "tokenEnv": "BILLING_TOKEN" } }\n  }\n}\n',
    '{\n  "extensions": {\n    "billing": { "description": "The sandbox", "refs": { "tokenEnv": "BILLING_TOKEN" } }\n  }\n}\n',
  ),
  on: configFile,
  check({ file, root, isLocal }, report) {
    for (const extension of isLocal ? properties(propertyAt(root, 'extensions')?.value) : []) {
      const lacks = needsOf(extension);
      const needs = t(lacks.map(({ en }) => en).join(', and '), lacks.map(({ zh }) => zh).join('；'));
      if (lacks.length > 0)
        report({
          ...onProperty(file, extension),
          message: 'extension',
          values: { name: showKey(extension.name), needs },
        });
      for (const reference of properties(propertyAt(extension.value, 'refs')?.value)) {
        if (reference.name === 'secretRef' || reference.name.endsWith('Env')) continue;
        report({ ...onProperty(file, reference), message: 'reference', values: { key: showKey(reference.name) } });
      }
    }
  },
});
