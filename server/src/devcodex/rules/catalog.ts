/** Files that the tier or the catalog wants, and files that the catalog does not know. */
import type { Files } from '../../core/files/files';
import { t, type Text } from '../../core/language';
import { fencedLines } from '../../core/markdown/blocks';
import { nearest } from '../../core/nearest';
import { child, dirname } from '../../core/paths';
import { defineRule, fixOf, type Fix } from '../../core/rules/rule';
import { append, insert, type TextEdit } from '../../core/text/edits';
import type { TextFile } from '../../core/text/textFile';
import { catalogTableAt, missingFiles } from '../model/documents/catalog';
import { filesIn } from '../model/documents/resolved';
import { CATALOG_HEAD, fitsCatalogRow, OPTIONAL_MARK, skeletonOf, topicOf } from '../model/documents/skeletons';
import { baseTarget, layersOf, type Target } from '../model/layout/target';
import { profileOf } from '../model/resolvedProfile';
import { isMarkdownName } from '../upstream/names';
import { CODE_STYLE, DELIVERY, README, RELEASE, type Tier } from '../upstream/standardFiles';
import { wholeTarget } from './checkers';
import { inFile, LITE, OWN, readme } from './examples';
import { onFirstLine, tierAnchor, type TargetSubject } from './subjects';

const { [`${OWN}/${CODE_STYLE}`]: STYLE = '', ...WITHOUT_STYLE } = LITE;

/** A file that is there under a slightly other name is the likely cause. */
function renameHint({ resolved, catalog }: TargetSubject, name: string): Text {
  const stray = nearest(
    name,
    [...resolved.keys()].filter((each) => !catalog.has(each)),
  );
  return stray === undefined
    ? t('', '')
    : t(` Or rename ${stray}, if that is the one.`, `如果就是 ${stray}，请将它改名。`);
}

export function creating(target: Target, name: string, tier: Tier): Fix {
  const changes = [{ path: child(target.own.folder, name), create: skeletonOf(name, tier) }];
  return { title: t(`Create ${name}`, `创建 ${name}`), safety: 'unsafe', changes };
}

/** The names that the base, checked by itself, lacks. A stub of one in a project would hide the base's for good. */
function missingInBase({ files, target: { base, home } }: TargetSubject): string[] {
  if (!base || !files.kind(child(base.folder, README))) return [];
  const { target, catalog } = profileOf(files, baseTarget(home));
  return missingFiles(files, target, catalog).map(({ name }) => name);
}

export const fileMissing = defineRule({
  id: 'devcodex/file-missing',
  severity: 'error',
  summary: t('A required file is in neither layer.', '两层中都没有某个必需的文件。'),
  explanation: t(
    "The tier requires its standard files, and the README's catalog may require more. A file in the base is enough. Either name of `05` will do.",
    '档位规定了必需的标准文件，README 的文件目录还可以要求更多。文件在 base 中存在即可；`05` 的两种文件名任选其一。',
  ),
  messages: {
    tier: t(
      '{tier} requires {name}, which is missing. Create it.{hint}',
      '{tier} 要求有 {name}，但该文件不存在。请创建它。{hint}',
    ),
    catalog: t(
      `The catalog requires {name}, which is missing. Create it, or mark its row ${OPTIONAL_MARK}.{hint}`,
      `文件目录要求有 {name}，但该文件不存在。请创建它，或把该行标为“${OPTIONAL_MARK}”。{hint}`,
    ),
  },
  fix: { safety: 'unsafe', description: t('Create the file.', '创建该文件。') },
  example: {
    failing: { [`${OWN}/${README}`]: readme('profile-lite') },
    passing: { [`${OWN}/${README}`]: readme('profile-lite'), [`${OWN}/${CODE_STYLE}`]: STYLE },
    context: WITHOUT_STYLE,
  },
  on: wholeTarget,
  check(subject, report) {
    const {
      files,
      target,
      catalog,
      tier: { tier },
    } = subject;
    const missing = missingFiles(files, target, catalog);
    const ofBase = new Set(missing.length > 0 ? missingInBase(subject) : []);
    for (const { name, requiredBy = 'tier', row } of missing) {
      const isOwnRow = requiredBy === 'catalog' && row && dirname(row.path) === target.own.folder;
      const anchor = isOwnRow ? { path: row.path, span: row.span } : tierAnchor(subject);
      const shown = name === RELEASE ? t(`${RELEASE} or ${DELIVERY}`, `${RELEASE} 或 ${DELIVERY}`) : name;
      if (!anchor) continue;
      const owner = ofBase.has(name) ? baseTarget(target.home) : target;
      report({
        ...anchor,
        message: requiredBy,
        values: { tier, name: shown, hint: renameHint(subject, name) },
        fixes: [creating(owner, name, tier)],
      });
    }
  },
});

function rowEdit(files: Files, readmeFile: TextFile, name: string): TextEdit {
  const file = `\`${name}\``;
  const description = topicOf(name);
  const catalog = catalogTableAt(files, readmeFile.path);
  if (!catalog) return append(readmeFile, `\n${CATALOG_HEAD}\n| ${file} | ${description} | ${OPTIONAL_MARK} |\n`);
  const { table, columns } = catalog;
  const filled = new Map([
    [columns.description, description],
    [columns.required, OPTIONAL_MARK],
    [columns.file, file],
  ]);
  const cells = table.header.cells.map((_, index) => filled.get(index) ?? '');
  return insert((table.rows.at(-1) ?? table.divider).line.end, `\n| ${cells.join(' | ')} |`);
}

/** Adds a row for a file to the catalog of a README. None for a name that a row cannot hold. */
export function cataloguing(files: Files, readmePath: string, name: string): Fix[] {
  const file = files.read(readmePath);
  if (!file || !fitsCatalogRow(name)) return [];
  // A new table at the end would be more of a fence that never closes.
  const endsInFence = (): boolean => fencedLines([...file.lines(), { text: '' }]).at(-1) === true;
  if (!catalogTableAt(files, file.path) && endsInFence()) return [];
  return [
    fixOf('unsafe', t(`Add ${name} to the catalog`, `将 ${name} 加入文件目录`), file.path, rowEdit(files, file, name)),
  ];
}

export const fileUncatalogued = defineRule({
  id: 'devcodex/file-uncatalogued',
  severity: 'warning',
  summary: t("A Markdown file is not in the README's catalog.", 'Markdown 文件不在 README 的文件目录中。'),
  explanation: t(
    "DevCodex cannot tell whether such a file must be read, and blocks every plan. The catalog is the README's table with the headers `文件` and `说明` or `必须`; the tier's own files are always in it. Subfolders are not looked at.",
    'DevCodex 无法判断是否需要读取这样的文件，因而会阻断所有计划。文件目录是 README 中表头含 `文件` 以及 `说明` 或 `必须` 的表格；档位规定的文件始终在其中。子目录不受此限。',
  ),
  messages: {
    found: t(
      '{name} is not in the catalog of README.md, which blocks every DevCodex plan. Add a row for it, or move it to a subfolder.',
      '{name} 不在 README.md 的文件目录中，这会阻断 DevCodex 的所有计划。请为它添加一行，或把它移到子目录。',
    ),
    lowerTier: t(
      '{name} is beyond the tier that some project declares, so it blocks every DevCodex plan there. Add a row for it to the catalog of README.md.',
      '{name} 超出了某些项目所声明的档位，会阻断这些项目的所有 DevCodex 计划。请在 README.md 的文件目录中为它添加一行。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Add an optional row to the catalog.', '在文件目录中添加一行，标为按需。') },
  example: inFile(
    `${OWN}/${README}`,
    readme('profile-lite'),
    readme('profile-lite', `${CATALOG_HEAD}\n| \`08-部署.md\` | 部署 | ${OPTIONAL_MARK} |`),
    {
      ...LITE,
      [`${OWN}/08-部署.md`]: '# 部署\n',
    },
  ),
  on: wholeTarget,
  check({ files, target, resolved, catalog }, report) {
    const resolvedReadme = resolved.get(README)?.path;
    if (resolvedReadme === undefined) return;
    for (const layer of layersOf(target)) {
      const strays = filesIn(files, layer, (name) => isMarkdownName(name) && !catalog.has(name));
      const ofBase =
        strays.length > 0 && layer === target.base ? profileOf(files, baseTarget(target.home)).catalog : undefined;
      const beside = child(layer.folder, README);
      for (const { name, path } of strays) {
        const fixes = cataloguing(files, files.kind(beside) ? beside : resolvedReadme, name);
        report({
          ...onFirstLine(files, path),
          message: ofBase?.has(name) ? 'lowerTier' : 'found',
          values: { name },
          fixes,
        });
      }
    }
  },
});
