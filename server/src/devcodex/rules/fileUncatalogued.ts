/** The rule about files that the catalog does not list. */
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { fencedLines } from '../../core/markdown/blocks';
import { child } from '../../core/paths';
import { defineRule, fixOf, type Fix } from '../../core/rules/rule';
import { append, insert, replace, type TextEdit } from '../../core/text/edits';
import {
  catalogTableAt,
  DESCRIPTION_HEADER,
  FILE_HEADER,
  REQUIRED_HEADER,
  wouldBeCatalogAt,
  type CatalogTable,
  type WouldBeCatalog,
} from '../model/documents/catalog';
import { filesIn } from '../model/documents/resolved';
import { CATALOG_HEAD, cellNaming, fitsCatalogRow, OPTIONAL_MARK, topicOf } from '../model/documents/skeletons';
import { baseTarget, layersOf } from '../model/layout/target';
import { profileOf } from '../model/resolvedProfile';
import { isMarkdownName } from '../upstream/names';
import { README } from '../upstream/standardFiles';
import { wholeTarget } from './checkers';
import { inFile, LITE, OWN, readme } from './examples';
import { onFirstLine } from './subjects';

function newRow({ table, columns }: CatalogTable, name: string): TextEdit {
  const filled = new Map([
    [columns.description, topicOf(name)],
    [columns.required, OPTIONAL_MARK],
    [columns.file, cellNaming(name)],
  ]);
  const cells = table.header.cells.map((_, index) => filled.get(index) ?? '');
  return insert((table.rows.at(-1) ?? table.divider).line.end, `\n| ${cells.join(' | ')} |`);
}

/** The fix that gives a table a catalog's headers: `内容` becomes `内容说明`. Undefined for a table of one column. */
function correctingHeaders(path: string, { table, fileColumn }: WouldBeCatalog): Fix | undefined {
  const file = table.header.cells[fileColumn];
  const others = table.header.cells.filter((cell) => cell !== file);
  const description = others[fileColumn] ?? others.at(-1);
  if (!file || !description) return undefined;
  const isEnglish = /^[ -~]+$/.test(file.text);
  const edits = FILE_HEADER.test(file.text) ? [] : [replace(file, isEnglish ? 'File' : '文件')];
  if (!others.some(({ text }) => DESCRIPTION_HEADER.test(text) || REQUIRED_HEADER.test(text))) {
    edits.push(insert(description.end, isEnglish ? ' (description)' : '说明'));
  }
  return fixOf('unsafe', t("Correct the catalog's headers", '修正文件目录的表头'), path, ...edits);
}

/** Puts a file into the catalog of a README. Undefined for a name that a row cannot hold. */
export function cataloguing(files: Files, readmePath: string, name: string): Fix | undefined {
  const file = files.read(readmePath);
  if (!file || !fitsCatalogRow(name)) return undefined;
  const wouldBe = wouldBeCatalogAt(files, readmePath);
  const correction = wouldBe?.names.has(name) ? correctingHeaders(readmePath, wouldBe) : undefined;
  if (correction) return correction;
  const title = t(`Add ${name} to the catalog`, `将 ${name} 加入文件目录`);
  const catalog = catalogTableAt(files, readmePath);
  if (catalog) return { ...fixOf('unsafe', title, readmePath, newRow(catalog, name)), stacks: true };
  // No fix when the README ends in an unclosed code fence, where a new table would be read as code.
  if (fencedLines([...file.lines(), { text: '' }]).at(-1)) return undefined;
  const table = `\n${CATALOG_HEAD}\n| ${cellNaming(name)} | ${topicOf(name)} | ${OPTIONAL_MARK} |\n`;
  return fixOf('unsafe', title, readmePath, append(file, table));
}

/** The README that should list a file: the one beside it, or else the resolved one. */
export function readmeFor(files: Files, folder: string, resolvedReadme: string): string {
  return files.kind(child(folder, README)) ? child(folder, README) : resolvedReadme;
}

export const fileUncatalogued = defineRule({
  id: 'devcodex/file-uncatalogued',
  severity: 'warning',
  summary: t("A Markdown file is not in the README's catalog.", 'Markdown 文件不在 README 的文件目录中。'),
  explanation: t(
    "DevCodex cannot tell whether such a file must be read, and blocks every plan. The catalog is the README's table with the headers `文件` and `说明` or `必须`; the files of the tier that the README declares are always in it. Subfolders are not looked at.",
    'DevCodex 无法判断是否需要读取这样的文件，因而会阻断所有计划。文件目录是 README 中表头含 `文件` 以及 `说明` 或 `必须` 的表格；README 所声明档位的文件始终在其中。子目录不受此限。',
  ),
  messages: {
    found: t(
      '{name} is not in the catalog of README.md, which blocks every DevCodex plan. Add a row for it, or move it to a subfolder.',
      '{name} 不在 README.md 的文件目录中，这会阻断 DevCodex 的所有计划。请为它添加一行，或把它移到子目录。',
    ),
    headers: t(
      '{name} blocks every DevCodex plan, because the table on line {line} of README.md is no catalog. It needs the header 文件, and another that holds 说明 or 必须.',
      '{name} 会阻断 DevCodex 的所有计划，因为 README.md 第 {line} 行的表格不算文件目录。它需要表头“文件”，以及另一个含“说明”或“必须”的表头。',
    ),
    readmeTier: t(
      '{name} blocks every DevCodex plan: plans take the tier from README.md alone, which gives {planned} and not {tier}. Add a row for it to the catalog, or declare {tier} in the README.md of this project.',
      '{name} 会阻断 DevCodex 的所有计划：计划只从 README.md 读取档位，得到的是 {planned} 而不是 {tier}。请在文件目录中为它添加一行，或在此项目的 README.md 中声明 {tier}。',
    ),
    lowerTier: t(
      '{name} is beyond the tier that some project declares, so it blocks every DevCodex plan there. Add a row for it to the catalog of README.md.',
      '{name} 超出了某些项目所声明的档位，会阻断这些项目的所有 DevCodex 计划。请在 README.md 的文件目录中为它添加一行。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      'Add an optional row to the catalog, or correct the headers of a table that was meant as one.',
      '在文件目录中添加一行，标为按需；或修正本应是文件目录的表格的表头。',
    ),
  },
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
  check({ files, target, resolved, catalog, planned, tier: { tier } }, report) {
    const resolvedReadme = resolved.get(README)?.path;
    if (resolvedReadme === undefined) return;
    for (const layer of layersOf(target)) {
      const strays = filesIn(files, layer, (name) => isMarkdownName(name) && !planned.catalog.has(name));
      const readmePath = readmeFor(files, layer.folder, resolvedReadme);
      const isCheckedAlone = strays.length > 0 && layer === target.base && readmePath === child(layer.folder, README);
      const ofBase = isCheckedAlone ? profileOf(files, baseTarget(target.home)).planned.catalog : undefined;
      const wouldBe = strays.length > 0 ? wouldBeCatalogAt(files, readmePath) : undefined;
      const values = { tier, planned: planned.tier, line: (wouldBe?.table.header.line.index ?? 0) + 1 };
      for (const { name, path } of strays) {
        // Skips a file that blocks the base's own plans too, because the check of the base reports it.
        if (ofBase && !ofBase.has(name)) continue;
        const cause = ofBase ? 'lowerTier' : catalog.has(name) ? 'readmeTier' : 'found';
        report({
          ...onFirstLine(files, path),
          message: wouldBe?.names.has(name) ? 'headers' : cause,
          values: { ...values, name },
          fixes: [cataloguing(files, readmePath, name)],
        });
      }
    }
  },
});
