/** The rules about file `01`, which may only summarise the inventory, and must agree with it. */
import { t } from '../../core/language';
import { defineRule } from '../../core/rules/rule';
import { shortened } from '../../core/text/shorten';
import { markdownAt, type MarkdownFile } from '../model/documents/markdown';
import { copiesIn, releaseConflicts } from '../model/inventory/releases';
import { INVENTORY, PROJECT_INFO } from '../upstream/standardFiles';
import { wholeTarget } from './checkers';
import { inFile, OWN } from './examples';
import { SOUND_INVENTORY, STANDARD } from './inventoryExamples';
import type { TargetSubject } from './subjects';

const EXAMPLE = `${OWN}/${PROJECT_INFO}`;

function summaryOf({ files, resolved, inventorySource }: TargetSubject): MarkdownFile | undefined {
  const path = inventorySource && resolved.get(PROJECT_INFO)?.path;
  return path === undefined ? undefined : markdownAt(files, path);
}

export const inventoryCopied = defineRule({
  id: 'devcodex/inventory-copied',
  severity: 'error',
  summary: t('01 holds a copy of the feature inventory.', '01 中复制了功能清单。'),
  explanation: t(
    `\`${INVENTORY}\` is the one inventory. A second table with the same headers would drift from it, so \`01\` may only summarise and link.`,
    `\`${INVENTORY}\` 是唯一的功能清单。表头相同的第二份表格迟早会与它不一致，因此 \`01\` 只能写摘要和链接。`,
  ),
  messages: {
    found: t(
      `This table repeats the inventory, which is ${INVENTORY}. Replace it with a summary and a link.`,
      `此表格重复了功能清单 ${INVENTORY}。请改为摘要加链接。`,
    ),
  },
  example: inFile(
    EXAMPLE,
    `# 项目信息\n\n${SOUND_INVENTORY}`,
    `# 项目信息\n\n功能见 [功能清单](${INVENTORY})。\n`,
    STANDARD,
  ),
  on: wholeTarget,
  check(subject, report) {
    const summary = subject.resolved.has(INVENTORY) ? summaryOf(subject) : undefined;
    if (summary)
      for (const { header } of copiesIn(summary))
        report({ path: summary.file.path, span: header.line, message: 'found' });
  },
});

export const inventoryReleaseConflict = defineRule({
  id: 'devcodex/inventory-release-conflict',
  severity: 'warning',
  summary: t(
    '01 and the inventory disagree on whether a feature is released.',
    '01 与功能清单对某项能力是否已发布说法不一。',
  ),
  explanation: t(
    "It compares a line of `01` that holds a feature's ID with that row's `发布状态`. A text is unreleased if it says `unreleased`, `preview`, `未发布`, `候选` or `预览`; else released if it says `released`, `已发布`, `正式发布` or a version.",
    '比较的是 `01` 中含有能力 ID 的行与该能力的 `发布状态`。含 `unreleased`、`preview`、`未发布`、`候选` 或 `预览` 的文字算未发布；否则含 `released`、`已发布`、`正式发布` 或版本号的算已发布。',
  ),
  messages: {
    unreleased: t(
      'This line speaks of {id} as released, but its 发布状态 in the inventory is "{state}". Correct one of them.',
      '此行称 {id} 已发布，而功能清单中它的发布状态是“{state}”。请修正其中一处。',
    ),
    released: t(
      'This line speaks of {id} as unreleased, but its 发布状态 in the inventory is "{state}". Correct one of them.',
      '此行称 {id} 未发布，而功能清单中它的发布状态是“{state}”。请修正其中一处。',
    ),
  },
  example: inFile(
    EXAMPLE,
    '# 项目信息\n\n- export-csv 已发布。\n',
    '# 项目信息\n\n- export-csv 还在预览。\n',
    STANDARD,
  ),
  on: wholeTarget,
  check(subject, report) {
    const summary = summaryOf(subject);
    const inventory = subject.inventoryReading?.inventory;
    if (!summary || !inventory) return;
    for (const { line, id, family, state } of releaseConflicts(summary, inventory)) {
      report({
        path: summary.file.path,
        span: line,
        message: family,
        values: { id: shortened(id), state: shortened(state) },
      });
    }
  },
});
