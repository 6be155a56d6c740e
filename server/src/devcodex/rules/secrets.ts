/** The rules about secrets in files that others will see. No message or title here holds a secret. */
import type { Files } from '../../core/files/files';
import { propertyAt, valueOf, type JsonProperty } from '../../core/json/document';
import { t } from '../../core/language';
import { child, dirname, isInside } from '../../core/paths';
import { defineRule, fixOf, type FileChange, type Fix } from '../../core/rules/rule';
import { append } from '../../core/text/edits';
import { jsonFileAt } from '../model/config/configFile';
import { showPath } from '../model/config/display';
import { repositoryOf } from '../../core/repository';
import { GITIGNORE, isGitIgnored } from '../model/config/gitIgnore';
import { addMissing, nested, removeMember } from '../../core/json/edits';
import { secretsIn, type Secret } from '../model/config/secrets';
import { addressOf } from '../model/layout/places';
import type { KeyPath } from '../upstream/configSchema';
import { LOCAL_CONFIG } from '../upstream/names';
import { configFile } from './checkers';
import { inFile, LITE, OWN } from './examples';
import { onKey, type Anchor, type ConfigSubject } from './subjects';

/** Where secrets are moved to in the local file, whose schema takes arbitrary values only in an extension. */
const MOVED = ['extensions', 'moved-from-config'];
const IGNORE_PATTERN = `.devcodex/**/profile/${LOCAL_CONFIG}`;

function anchorOf({ file }: ConfigSubject, { node, property }: Secret): Anchor {
  return onKey(file, { node, property: node.parent?.type === 'array' ? undefined : property });
}

/** The change that adds a value to the local file. Undefined if that cannot take it, and the value must then stay. */
function storing(files: Files, path: string, key: string, value: unknown): FileChange | undefined {
  const wanted = nested(MOVED, { description: 'Secrets moved out of config.json', config: { [key]: value } });
  if (files.kind(path) === undefined) return { path, create: `${JSON.stringify(wanted, null, 2)}\n` };
  const { file, object } = jsonFileAt(files, path) ?? {};
  if (!file || !object || propertyAt(object, ...MOVED, 'config', key)) return undefined;
  const holders = [MOVED.slice(0, 1), MOVED, [...MOVED, 'config']].map((keys) => propertyAt(object, ...keys));
  const isOpen = holders.every((holder) => !holder || holder.value.type === 'object');
  return isOpen ? { path, edits: addMissing(file, object, wanted) } : undefined;
}

function moving({ files, file }: ConfigSubject, property: JsonProperty, path: KeyPath): Fix[] {
  const stored = storing(files, child(dirname(file.path), LOCAL_CONFIG), path.join('.'), valueOf(property.value));
  if (!stored) return [];
  const changes = [stored, { path: file.path, edits: [removeMember(file, property.node)] }];
  return [{ title: t(`Move to ${LOCAL_CONFIG}`, `移到 ${LOCAL_CONFIG}`), safety: 'unsafe', changes }];
}

export const secretInConfig = defineRule({
  id: 'devcodex/secret-in-config',
  severity: 'warning',
  summary: t('The shared configuration holds a literal secret.', '共享的配置中含有明文敏感信息。'),
  explanation: t(
    'DevCodex allows it, but `config.json` is committed and goes into every plan. A literal secret is the string of a key that ends in `password`, `token`, `secret`, `apiKey`, `privateKey` or `signingKey`, or a URL with a password. A value that is empty, all `*`, or begins with `$`, `<`, `{{` or `env:` is a placeholder.',
    'DevCodex 允许这样做，但 `config.json` 会被提交，并随每份计划一起发送。明文敏感信息是指：键名以 `password`、`token`、`secret`、`apiKey`、`privateKey` 或 `signingKey` 结尾的字符串，或带密码的 URL。空值、全是 `*`，或以 `$`、`<`、`{{`、`env:` 开头的值视为占位符。',
  ),
  messages: {
    found: t(
      '{key} holds a literal secret, and config.json is shared. Move it to config.local.json, or name an environment variable.',
      '{key} 含有明文敏感信息，而 config.json 是共享的。请移到 config.local.json，或改用环境变量。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      'Move the key to `extensions.moved-from-config.config` in `config.local.json`. Whatever read it must then look there.',
      '把该键移到 `config.local.json` 的 `extensions.moved-from-config.config` 中。原先读取它的地方需要相应调整。',
    ),
  },
  example: inFile(`${OWN}/config.json`, '{ "apiKey": "not-a-real-key" }\n', '{ "apiKey": "${SHOP_API_KEY}" }\n'),
  on: configFile,
  check(subject, report) {
    if (subject.isLocal) return;
    const moves = new Map<JsonProperty, Fix[]>();
    for (const secret of secretsIn(subject.root)) {
      const { property, path } = secret;
      if (property && !moves.has(property)) moves.set(property, moving(subject, property, path));
      report({
        ...anchorOf(subject, secret),
        message: 'found',
        values: { key: showPath(path) },
        fixes: property && moves.get(property),
      });
    }
  },
});

function ignoring(files: Files, workTree: string, folder: string): Fix[] {
  const home = addressOf(folder)?.home ?? folder;
  const isHomeInWorkTree = isInside(home, workTree);
  const pattern = isHomeInWorkTree ? IGNORE_PATTERN : LOCAL_CONFIG;
  const path = child(isHomeInWorkTree ? home : folder, GITIGNORE);
  const title = t(`Add ${pattern} to .gitignore`, `将 ${pattern} 加入 .gitignore`);
  if (files.kind(path) === undefined) return [{ title, safety: 'unsafe', changes: [{ path, create: `${pattern}\n` }] }];
  const file = files.read(path);
  // If the pattern is already last, a nearer .gitignore un-ignores the file, and a second copy would not help.
  return file && !file.text.trimEnd().endsWith(`\n${pattern}`)
    ? [fixOf('unsafe', title, path, append(file, `${pattern}\n`))]
    : [];
}

const LOCAL_SECRET = {
  [`${OWN}/${LOCAL_CONFIG}`]: '{ "connections": { "main": { "password": "not-a-real-one" } } }\n',
};

export const localSecretNotIgnored = defineRule({
  id: 'devcodex/local-secret-not-ignored',
  severity: 'warning',
  summary: t('Git would commit a local file that holds a secret.', '含有敏感信息的本地配置会被 git 提交。'),
  explanation: t(
    'The file is in a git work tree, and neither a `.gitignore` nor `.git/info/exclude` ignores it. Git is not run, so your global ignore file is not seen. It would not protect your teammates either.',
    '该文件位于 git 工作树中，且没有被任何 `.gitignore` 或 `.git/info/exclude` 忽略。检查时不运行 git，因此看不到全局忽略文件；全局设置也保护不了团队的其他成员。',
  ),
  messages: {
    found: t(
      `{key} holds a literal secret, and git does not ignore this file. Add ${IGNORE_PATTERN} to .gitignore.`,
      `{key} 含有明文敏感信息，而 git 没有忽略此文件。请将 ${IGNORE_PATTERN} 加入 .gitignore。`,
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t('Ignore every local file in `.gitignore`.', '在 `.gitignore` 中忽略所有本地配置。'),
  },
  example: {
    failing: { ...LOCAL_SECRET, [GITIGNORE]: 'node_modules/\n' },
    passing: { ...LOCAL_SECRET, [GITIGNORE]: `node_modules/\n${IGNORE_PATTERN}\n` },
    context: { ...LITE, '.git/HEAD': 'ref: refs/heads/main\n' },
  },
  on: configFile,
  check(subject, report) {
    const { files, file, root, isLocal } = subject;
    const [first] = isLocal ? secretsIn(root) : [];
    const workTree = first && repositoryOf(files, dirname(file.path));
    if (!first || workTree === undefined || isGitIgnored(files, workTree, file.path)) return;
    const fixes = ignoring(files, workTree, dirname(file.path));
    report({ ...anchorOf(subject, first), message: 'found', values: { key: showPath(first.path) }, fixes });
  },
});
