/** Rows of an inventory that contradict another row, or the repository's version. */
import { t } from '../../core/language';
import { defineRule } from '../../core/rules/rule';
import { shortened } from '../../core/text/shorten';
import { releaseFamily } from '../model/inventory/releases';
import { Repository } from '../truth/repository/repository';
import { firstVersion } from '../truth/versions';
import { ID, RELEASE_STATE } from '../upstream/inventoryColumns';
import { compareVersions } from '../upstream/releases';
import { INVENTORY } from '../upstream/standardFiles';
import { wholeTarget } from './checkers';
import { inFile, OWN } from './examples';
import { inInventory, SOUND_INVENTORY, STANDARD } from './inventoryExamples';

export const inventoryDuplicate = defineRule({
  id: 'devcodex/inventory-duplicate',
  severity: 'warning',
  summary: t('Two rows of the inventory have one 能力 ID.', '功能清单中有两行的能力 ID 相同。'),
  explanation: t(
    'An agent finds a feature by its ID, and cannot tell which of two rows is true. Placeholder rows and rows with empty cells are not compared.',
    'Agent 按 ID 查找能力，无法判断两行中哪一行是真的。占位行和含空单元格的行不参与比较。',
  ),
  messages: {
    found: t(
      '{id} is already the ID on line {line}. Join the two rows, or give this one its own.',
      '{id} 已是第 {line} 行的能力 ID。请合并这两行，或为此行另取 ID。',
    ),
  },
  example: inInventory(`${SOUND_INVENTORY}${SOUND_INVENTORY.split('\n').at(-2)}\n`),
  on: wholeTarget,
  check({ inventoryReading }, report) {
    if (!inventoryReading?.inventory) return;
    const { file, features, cell } = inventoryReading.inventory;
    const firstLines = new Map<string, number>();
    for (const row of features) {
      const span = row.isReal ? cell(row, ID) : undefined;
      if (!span) continue;
      const id = span.text.replace(/`|\*\*/g, '');
      const line = firstLines.get(id);
      if (line === undefined) firstLines.set(id, row.line.index + 1);
      else report({ path: file.path, span, message: 'found', values: { id: shortened(id), line } });
    }
  },
});

/** Words that make a version a goal, as in "计划 3.0.0". By DevCodex's reading, any version is a release. */
const IS_YET_TO_COME =
  /计划|规划|预计|目标|待发布|即将|将于|将在|\b(?:plan(?:ned)?|target|upcoming|next|pending|will)\b/i;

export const inventoryReleaseAhead = defineRule({
  id: 'devcodex/inventory-release-ahead',
  severity: 'warning',
  summary: t('A feature is released in a version that does not exist yet.', '某项能力声称发布于尚不存在的版本。'),
  explanation: t(
    "The first version in a `发布状态` that counts as released is held against the project's own. It is silent for a cell that says `unreleased`, `preview` or `计划`, for an inventory that comes from the base, and while `package.json` and `plugin.json` disagree.",
    '`发布状态` 算作已发布时，其中的第一个版本号会与项目自身的版本核对。单元格写有 `unreleased`、`preview` 或 `计划`，功能清单来自 base，或 `package.json` 与 `plugin.json` 不一致时，不报告。',
  ),
  messages: {
    found: t(
      'This says that the feature is released in {claimed}, but the project is at {actual}. Correct the version, or write unreleased.',
      '此处称该能力已在 {claimed} 发布，而项目的版本是 {actual}。请修正版本，或写 unreleased。',
    ),
  },
  example: inFile(
    `${OWN}/${INVENTORY}`,
    SOUND_INVENTORY.replace('unreleased', 'v2.5.0'),
    SOUND_INVENTORY.replace('unreleased', 'v2.4.0'),
    { ...STANDARD, 'package.json': '{ "version": "2.4.0" }\n' },
  ),
  on: wholeTarget,
  check({ files, target, inventorySource, inventoryReading }, report) {
    if (!inventorySource?.isOwn || !inventoryReading?.inventory) return;
    const { file, features, cell } = inventoryReading.inventory;
    const { manifest, split } = new Repository(files, target);
    const actual = split ? undefined : firstVersion(manifest?.version?.text ?? '')?.value;
    for (const row of features) {
      const span = row.isReal ? cell(row, RELEASE_STATE) : undefined;
      if (!span || releaseFamily(span.text) !== 'released' || IS_YET_TO_COME.test(span.text)) continue;
      const claimed = firstVersion(span.text)?.value;
      if (!claimed || !actual || compareVersions(claimed, actual) <= 0) continue;
      report({ path: file.path, span, message: 'found', values: { claimed, actual } });
    }
  },
});
