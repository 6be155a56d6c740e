/** Claims that the repository contradicts. Which side is wrong is the author's call, so no fix here is safe. */
import { t } from '../../core/language';
import { didYouMean, isSlipFor, nearest } from '../../core/nearest';
import { dirname, join, relative } from '../../core/paths';
import { defineRule, fixOf, unsafe, type Repair, type Report, type RuleInfo } from '../../core/rules/rule';
import { replace } from '../../core/text/edits';
import { shortened } from '../../core/text/shorten';
import { targetAt } from '../model/layout/places';
import type { Claim, ClaimKind } from '../truth/claim';
import { targetsIn } from '../truth/kinds/makeTarget';
import { scriptNames } from '../truth/kinds/script';
import { rowAt } from '../truth/matrix';
import { editToNewPlace } from '../truth/newPlace';
import { Repository } from '../truth/repository/repository';
import { PROJECT_INFO } from '../upstream/standardFiles';
import { wholeTarget } from './checkers';
import { LITE, OWN } from './examples';
import type { TargetSubject } from './subjects';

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

/** An inventory's evidence has a rule of its own. */
function staleOfKind({ claims }: TargetSubject, wanted: ClaimKind): Claim[] {
  return claims.filter(({ kind, status, cell }) => kind === wanted && status === 'stale' && !cell);
}

function changeTo({ span, valueSpan = span }: Claim, text: string | undefined): Repair | undefined {
  return text ? unsafe(t(`Change to ${text}`, `改为 ${text}`), replace(valueSpan, text)) : undefined;
}

/** For a claim that a manifest answers. */
function driftOf({ target }: TargetSubject, claim: Claim): Omit<Report<never>, 'message'> {
  const { path, span, value, subject = '', actual = '', correction, sources } = claim;
  const source = relative(target.home, sources[0]?.path ?? target.home);
  const values = { claimed: shortened(value), subject: shortened(subject), actual: shortened(actual), source };
  return { path, span, values, fixes: [changeTo(claim, correction)] };
}

export const versionDrift = defineRule({
  id: 'devcodex/version-drift',
  severity: 'warning',
  summary: t('The profile states another version than the repository.', 'Profile 中的版本与仓库不一致。'),
  explanation: t(
    "A version after `Current version`, `当前版本`, `当前发布事实` or `当前发布基线`, in the README, `01`, `05` or `07`, is held against the project's `package.json`, else its `pyproject.toml` or `Cargo.toml`. A prerelease part counts. `pluginVersion` is held against DevCodex itself, if the workspace has it. Changelogs and history tables are never compared.",
    'README、`01`、`05`、`07` 中 `Current version`、`当前版本`、`当前发布事实` 或 `当前发布基线` 之后的版本号，会与项目的 `package.json` 核对，没有时则用 `pyproject.toml` 或 `Cargo.toml`。预发布标识也参与比较。`pluginVersion` 则与工作区中的 DevCodex 本身核对（如果有）。变更日志和历史表格不参与比较。',
  ),
  messages: {
    found: t(
      'The profile says {claimed}, but {source} says {actual}. Update the profile.',
      'Profile 写的是 {claimed}，而 {source} 是 {actual}。请更新 Profile。',
    ),
  },
  fix: { safety: 'unsafe', description: t("Write the repository's version.", '改为仓库中的版本。') },
  example: inClaim('- 当前版本：2.3.1', '- 当前版本：2.4.0'),
  suppressedInPlace: true,
  on: wholeTarget,
  check(subject, report) {
    for (const claim of staleOfKind(subject, 'version')) report({ ...driftOf(subject, claim), message: 'found' });
  },
});

export const factDrift = defineRule({
  id: 'devcodex/fact-drift',
  severity: 'warning',
  summary: t(
    'The profile states another licence, package name, runtime or package manager than the manifest.',
    'Profile 中的许可证、包名、运行时或包管理器与清单文件不一致。',
  ),
  explanation: t(
    'It reads the value after a label such as `License`, `许可证`, `Package name`, `包名`, `Node.js`, `运行时` or `包管理器`. A licence must be an SPDX id. A version of Node.js, Python or Rust must be a lower bound, such as `>= 18` or `18+`, and is false when the manifest asks for more. A field that the manifest lacks is silent.',
    '检查 `License`、`许可证`、`Package name`、`包名`、`Node.js`、`运行时`、`包管理器` 等标签之后的值。许可证必须是 SPDX 标识。Node.js、Python 或 Rust 的版本必须是下限（如 `>= 18`、`18+`），清单文件要求更高时即为过时。清单文件中没有该字段时不报告。',
  ),
  messages: {
    found: t(
      'The profile says {claimed}, but "{subject}" in {source} is {actual}. Update the profile.',
      'Profile 写的是 {claimed}，而 {source} 中的“{subject}”是 {actual}。请更新 Profile。',
    ),
  },
  fix: { safety: 'unsafe', description: t("Write the manifest's value.", '改为清单文件中的值。') },
  example: inClaim('- 许可证：MIT', '- 许可证：Apache-2.0', { 'package.json': '{ "license": "Apache-2.0" }\n' }),
  suppressedInPlace: true,
  on: wholeTarget,
  check(subject, report) {
    for (const claim of staleOfKind(subject, 'fact')) report({ ...driftOf(subject, claim), message: 'found' });
  },
});

const DEPENDENCY_TABLE = '| 依赖 | 版本 |\n| --- | --- |\n';

export const dependencyDrift = defineRule({
  id: 'devcodex/dependency-drift',
  severity: 'warning',
  summary: t(
    'The profile lists a dependency that the project has moved on from.',
    'Profile 列出的依赖已升级或已移除。',
  ),
  explanation: t(
    'It reads a table of packages and versions, and a declared package with its version in a section on the technology stack. The version must meet a range that some `package.json`, in the project root or two levels down, declares. A row that nothing declares is reported only if its range begins with `^` or `~`. A value such as `workspace:*` is silent.',
    '检查“包 / 版本”表格，以及技术栈章节中带版本号的已声明依赖。该版本必须与项目根目录及其下两层的某个 `package.json` 声明的范围有交集。未被声明的行，仅当范围以 `^` 或 `~` 开头时才报告。`workspace:*` 之类的值不报告。',
  ),
  messages: {
    moved: t(
      'The profile says {subject} {claimed}, but {source} declares {actual}. Update the profile.',
      'Profile 写的是 {subject} {claimed}，而 {source} 声明的是 {actual}。请更新 Profile。',
    ),
    gone: t(
      'No package.json of this project declares {subject}. Remove the row, if the dependency is gone.',
      '此项目的 package.json 都没有声明 {subject}。如果该依赖已移除，请删除此行。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Write the declared range.', '改为声明的版本范围。') },
  example: inClaim(`${DEPENDENCY_TABLE}| fastify | ^4.2.0 |`, `${DEPENDENCY_TABLE}| fastify | ^5.0.0 |`, {
    'package.json': '{ "dependencies": { "fastify": "^5.0.0" } }\n',
  }),
  suppressedInPlace: true,
  on: wholeTarget,
  check(subject, report) {
    for (const claim of staleOfKind(subject, 'dependency')) {
      report({ ...driftOf(subject, claim), message: claim.actual === undefined ? 'gone' : 'moved' });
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
    if (!manifest?.version || !plugin?.version?.span) return;
    const values = { plugin: shortened(plugin.version.text), manifest: shortened(manifest.version.text) };
    report({ path: plugin.path, span: plugin.version.span, message: 'found', values });
  },
});

export const scriptMissing = defineRule({
  id: 'devcodex/script-missing',
  severity: 'warning',
  summary: t(
    'The profile names a script or a target that the project lacks.',
    'Profile 提到的脚本或目标在项目中不存在。',
  ),
  explanation: t(
    'A command that is exactly `npm run NAME` (or `pnpm`, `yarn`, `bun`) is held against every `package.json` in the project root and two levels down. `make NAME` and `just NAME` are held against that file in the root. A block of shell code is read only if another script in it exists. A line that forbids the command, or says that it is gone or planned, is silent.',
    '恰为 `npm run NAME`（或 `pnpm`、`yarn`、`bun`）的命令，会与项目根目录及其下两层的所有 `package.json` 核对；`make NAME` 和 `just NAME` 则与根目录中对应的文件核对。Shell 代码块仅当其中另有脚本确实存在时才检查。禁止该命令、或说明它已移除或尚在计划中的行不报告。',
  ),
  messages: {
    found: t(
      'No package.json of this project has a script "{name}". Correct the name, or add the script.{hint}',
      '此项目的 package.json 中都没有脚本“{name}”。请修正名称，或添加该脚本。{hint}',
    ),
    target: t(
      '{source} has no target "{name}". Correct the name, or add the target.{hint}',
      '{source} 中没有目标“{name}”。请修正名称，或添加该目标。{hint}',
    ),
  },
  fix: { safety: 'unsafe', description: t('Use the nearest name.', '改为最接近的名称。') },
  example: inClaim('提交前运行 `npm run tests`。', '提交前运行 `npm run test`。'),
  suppressedInPlace: true,
  on: wholeTarget,
  check(subject, report) {
    const { files, target } = subject;
    let scripts: string[] | undefined;
    for (const claim of staleOfKind(subject, 'script')) {
      const { path, span, value, sources } = claim;
      const source = sources[0]?.path ?? target.home;
      const isTarget = claim.subject === 'make' || claim.subject === 'just';
      const names = isTarget
        ? targetsIn(files, source)?.keys()
        : (scripts ??= scriptNames(new Repository(files, target)));
      const meant = nearest(value, names ?? []);
      const values = { name: shortened(value), source: relative(target.home, source), hint: didYouMean(meant) };
      const fix = changeTo(claim, meant);
      // `publish` is near `unpublish`, so anything but a slip of the keyboard is for the author to pick.
      const safety = meant !== undefined && isSlipFor(value, meant) ? 'unsafe' : 'choice';
      report({ path, span, message: isTarget ? 'target' : 'found', values, fixes: [fix && { ...fix, safety }] });
    }
  },
});

export const pathMissing = defineRule({
  id: 'devcodex/path-missing',
  severity: 'info',
  summary: t('The profile names a path that does not exist.', 'Profile 提到的路径不存在。'),
  explanation: t(
    'It reads the entries of directory trees, links that lead out of the profile, the file of a command such as `node PATH`, and a code span that is one path. Such a span must begin with a folder of the project root, or with one that has vanished from a tree or a list of folders. A path that git ignores, a name with a placeholder, and a line that says that the path is gone or planned are silent.',
    '检查目录树中的条目、指向 Profile 之外的链接、`node PATH` 之类命令中的文件，以及内容恰为一个路径的行内代码。行内代码必须以项目根目录中的目录开头，或以目录树、目录清单中已消失的条目开头。被 git 忽略的路径、带占位符的名称，以及说明该路径已删除或尚在计划中的行不报告。',
  ),
  messages: {
    found: t(
      '{path} is not in the project. Correct it, if the file has moved.',
      '项目中不存在 {path}。如果文件已移动，请修正。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      'Write the new place, if exactly one file or folder has that name.',
      '如果恰有一个同名文件或目录，改为它的新位置。',
    ),
  },
  example: inClaim('入口是 `src/main.ts`。', '入口是 `src/app/main.ts`。', { 'src/app/main.ts': 'export {};\n' }),
  suppressedInPlace: true,
  on: wholeTarget,
  check(subject, report) {
    const { files, target } = subject;
    const { root = target.home } = new Repository(files, target);
    for (const claim of staleOfKind(subject, 'path')) {
      const { path, span, value, from = root, form, correction } = claim;
      const whole = relative(root, join(from, value)) + (value.endsWith('/') ? '/' : '');
      report({
        path,
        span,
        message: 'found',
        values: { path: shortened(form === 'tree-entry' ? whole : value) },
        fixes: [changeTo(claim, correction)],
      });
    }
  },
  searchFixes(files, { path, span }) {
    const target = targetAt(files, dirname(path));
    const claim = rowAt(files, path, span.start)?.claim;
    const edit = target && claim && editToNewPlace(new Repository(files, target), claim);
    return edit ? [fixOf('unsafe', t(`Change to ${edit.text}`, `改为 ${edit.text}`), path, edit)] : [];
  },
});
