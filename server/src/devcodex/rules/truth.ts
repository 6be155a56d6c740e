/** Claims that the repository contradicts. Which side is wrong is the author's call, so no fix here is safe. */
import { t } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { relative } from '../../core/paths';
import { defineRule, fixOf, type RuleInfo } from '../../core/rules/rule';
import { replace } from '../../core/text/edits';
import { shortened } from '../../core/text/shorten';
import { Repository } from '../truth/repository';
import { PROJECT_INFO } from '../upstream/standardFiles';
import { wholeTarget } from './checkers';
import { LITE, OWN } from './examples';

const PACKAGE = { 'package.json': '{ "name": "shop", "version": "2.4.0", "scripts": { "test": "node --test" } }\n' };

function inClaim(
  failing: string,
  passing: string,
  repository: Readonly<Record<string, string>> = PACKAGE,
): RuleInfo['example'] {
  const saying = (line: string): Record<string, string> => ({
    ...repository,
    [`${OWN}/${PROJECT_INFO}`]: `# 项目信息\n\n${line}\n`,
  });
  return { failing: saying(failing), passing: saying(passing), context: LITE };
}

export const versionDrift = defineRule({
  id: 'devcodex/version-drift',
  severity: 'warning',
  summary: t('The profile states another version than the repository.', 'Profile 中的版本与仓库不一致。'),
  explanation: t(
    "A version after `当前版本`, `当前发布事实` or `当前发布基线`, in the README, `01`, `05` or `07`, is held against the project's `package.json`. `pluginVersion` is held against DevCodex itself, if the workspace has it. Changelogs and history tables are never compared.",
    'README、`01`、`05`、`07` 中 `当前版本`、`当前发布事实` 或 `当前发布基线` 之后的版本号，会与项目的 `package.json` 核对。`pluginVersion` 则与工作区中的 DevCodex 本身核对（如果有）。变更日志和历史表格不参与比较。',
  ),
  messages: {
    found: t(
      'The profile says {claimed}, but {source} says {actual}. Update the profile.',
      'Profile 写的是 {claimed}，而 {source} 是 {actual}。请更新 Profile。',
    ),
  },
  fix: { safety: 'unsafe', description: t("Write the repository's version.", '改为仓库中的版本。') },
  example: inClaim('- 当前版本：2.3.1', '- 当前版本：2.4.0'),
  on: wholeTarget,
  check({ claims, target }, report) {
    for (const {
      kind,
      status,
      path,
      span,
      value,
      actual,
      sources: [authority],
    } of claims) {
      if (kind !== 'version' || status !== 'stale' || actual === undefined || !authority) continue;
      const fix = fixOf('unsafe', t(`Change to ${actual}`, `改为 ${actual}`), path, replace(span, actual));
      report({
        path,
        span,
        message: 'found',
        values: { claimed: value, actual, source: relative(target.home, authority.path) },
        fixes: [fix],
      });
    }
  },
});

export const releaseAuthoritySplit = defineRule({
  id: 'devcodex/release-authority-split',
  severity: 'warning',
  summary: t('package.json and plugin.json state different versions.', 'package.json 与 plugin.json 的版本不一致。'),
  explanation: t(
    "When the two have the same `name`, the release is the version on which they agree. While they differ, the project's version claims cannot be checked.",
    '两者的 `name` 相同时，以它们一致的版本作为发布事实。不一致期间，项目的版本声明无法核对。',
  ),
  messages: {
    found: t(
      'plugin.json says {plugin}, but package.json says {manifest}. Make them agree.',
      'plugin.json 是 {plugin}，而 package.json 是 {manifest}。请保持一致。',
    ),
  },
  example: {
    failing: { ...PACKAGE, 'plugin.json': '{ "name": "shop", "version": "2.3.1" }\n' },
    passing: { ...PACKAGE, 'plugin.json': '{ "name": "shop", "version": "2.4.0" }\n' },
    context: LITE,
  },
  on: wholeTarget,
  check({ files, target }, report) {
    const { manifest, plugin } = new Repository(files, target).split ?? {};
    if (!manifest?.version || !plugin?.version) return;
    const values = { plugin: shortened(plugin.version.text), manifest: shortened(manifest.version.text) };
    report({ path: plugin.path, span: plugin.version.span, message: 'found', values });
  },
});

export const scriptMissing = defineRule({
  id: 'devcodex/script-missing',
  severity: 'warning',
  summary: t('The profile names a script that no package has.', 'Profile 提到的脚本在任何包中都不存在。'),
  explanation: t(
    'A code span that is exactly `npm run NAME` (or `pnpm`, `yarn`, `bun`) is held against every `package.json` in the project root and two levels down. Fenced code is not read, and a project with no `package.json` is silent.',
    '内容恰为 `npm run NAME`（或 `pnpm`、`yarn`、`bun`）的行内代码，会与项目根目录及其下两层的所有 `package.json` 核对。不检查围栏代码块；项目没有 `package.json` 时不报告。',
  ),
  messages: {
    found: t(
      'No package.json of this project has a script "{name}". Correct the name, or add the script.{hint}',
      '此项目的 package.json 中都没有脚本“{name}”。请修正名称，或添加该脚本。{hint}',
    ),
  },
  fix: { safety: 'unsafe', description: t('Use the nearest script name.', '改为最接近的脚本名。') },
  example: inClaim('提交前运行 `npm run tests`。', '提交前运行 `npm run test`。'),
  on: wholeTarget,
  check({ files, target, claims }, report) {
    let names: string[] | undefined;
    for (const claim of claims) {
      if (claim.kind !== 'script' || claim.status !== 'stale') continue;
      const { path, span, value, nameSpan } = claim;
      const meant = nearest(value, (names ??= new Repository(files, target).scriptNames()));
      const fixes = meant
        ? [fixOf('unsafe', t(`Change to ${meant}`, `改为 ${meant}`), path, replace(nameSpan, meant))]
        : [];
      report({ path, span, message: 'found', values: { name: shortened(value), hint: didYouMean(meant) }, fixes });
    }
  },
});

export const pathMissing = defineRule({
  id: 'devcodex/path-missing',
  severity: 'info',
  summary: t('The profile names a path that does not exist.', 'Profile 提到的路径不存在。'),
  explanation: t(
    'It reads a code span that is one relative path, and only if its first folder exists in the project root. The path may be relative to the project root, the workspace root, the active root or the profile folder.',
    '只检查内容恰为一个相对路径、且首级目录在项目根目录中存在的行内代码。路径可以相对于项目根目录、工作区根目录、active root 或 Profile 目录。',
  ),
  messages: {
    found: t(
      '{path} is not in the project. Correct it, if the file has moved.',
      '项目中不存在 {path}。如果文件已移动，请修正。',
    ),
  },
  example: inClaim('入口是 `src/main.ts`。', '入口是 `src/index.ts`。', { 'src/index.ts': 'export {};\n' }),
  on: wholeTarget,
  check({ claims }, report) {
    for (const claim of claims) {
      if (claim.kind !== 'path' || claim.cell || claim.status !== 'stale') continue;
      report({ path: claim.path, span: claim.span, message: 'found', values: { path: shortened(claim.value) } });
    }
  },
});
