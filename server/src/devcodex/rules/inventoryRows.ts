/** The rules about the rows of an inventory that DevCodex accepts. */
import { listOf, t } from '../../core/language';
import type { Cell } from '../../core/markdown/tables';
import { isSlipFor } from '../../core/nearest';
import { defineRule, fixOf, type Fix } from '../../core/rules/rule';
import { replace } from '../../core/text/edits';
import { shortened } from '../../core/text/shorten';
import { isBarred } from '../model/inventory/inventory';
import {
  EVIDENCE,
  EVIDENCE_DATE,
  EVIDENCE_STATE,
  fillerFor,
  isoDate,
  STATES,
  UNVERIFIED,
} from '../upstream/inventoryColumns';
import { wholeTarget } from './checkers';
import { inInventory, SOUND_INVENTORY } from './inventoryExamples';

const MEMORY = /^(?:memory|memories|记忆|模型记忆|上一轮摘要)$/i;

function filling(safety: Fix['safety'], path: string, cell: Cell, value: string): Fix {
  return fixOf(safety, t(`Change to ${value}`, `改为 ${value}`), path, replace(cell, value));
}

/** The fixes for an invalid state. Only a typo or an empty cell is fixed unasked; otherwise the author chooses. */
function stateFixes(path: string, cell: Cell, states: readonly string[]): Fix[] {
  const meant = states.find((state) => (cell.text === '' ? state === UNVERIFIED : isSlipFor(cell.text, state)));
  const others = states.filter((state) => state !== meant).map((state) => filling('choice', path, cell, state));
  return meant ? [filling('unsafe', path, cell, meant), ...others] : others;
}

const ISO_DATE = /^\d{4}-\d{2}-\d{2}$/;
/** Matches a date that begins with its year. Others are ambiguous: `01/02/2026` could be January or February. */
const WRITTEN_DATE = /(?<!\d)(\d{4})\s?[-/.年]\s?(\d{1,2})\s?[-/.月]\s?(\d{1,2})(?!\d)\s?日?/g;

/** The dates in a text that the calendar has, as `YYYY-MM-DD`. */
function datesIn(text: string): string[] {
  return [...text.matchAll(WRITTEN_DATE)].flatMap((match) => {
    const [, year = 0, month = 0, day = 0] = match.map(Number);
    const date = isoDate(year, month, day);
    return new Date(Date.UTC(year, month - 1, day)).toISOString().startsWith(date) ? [date] : [];
  });
}

/** The fixes for an invalid date. If the cell holds more than the date, a fix loses text, so the author chooses. */
function dateFixes(path: string, cell: Cell): Fix[] {
  const text = cell.text.normalize('NFKC').replace(/[`*]/g, '').trim();
  const dates = datesIn(text);
  const [only] = dates;
  if (only !== undefined && text.match(WRITTEN_DATE)?.[0] === text) return [filling('unsafe', path, cell, only)];
  const choices = /\d/.test(text) ? dates : [fillerFor(EVIDENCE_DATE)];
  return choices.map((date) => filling('choice', path, cell, date));
}

export const inventoryValue = defineRule({
  id: 'devcodex/inventory-value',
  severity: 'error',
  summary: t(
    'A row of a V2 inventory has a bad state or date, or no evidence.',
    'V2 功能清单的某行状态或日期有误，或缺少证据引用。',
  ),
  explanation: t(
    '`生命周期状态` and `证据状态` take listed values, `证据日期` is `YYYY-MM-DD`, and `证据引用` is not empty. Values are compared as written, so backticks make one invalid.',
    '`生命周期状态` 和 `证据状态` 须取列表中的值，`证据日期` 须为 `YYYY-MM-DD`，`证据引用` 不能为空。取值按原样比较，加了反引号也算无效。',
  ),
  messages: {
    state: t(
      '{header} is "{found}". Write one of {states}, with nothing around it.',
      '{header}的值是“{found}”。请写 {states} 之一，不要加其他符号。',
    ),
    date: t(
      '{header} is "{found}". Write one date, as YYYY-MM-DD.',
      '{header}的值是“{found}”。请只写一个日期，格式为 YYYY-MM-DD。',
    ),
    noSuchDay: t(
      '{header} is "{found}", and the calendar has no such day. Correct it.',
      '{header}的值是“{found}”，日历上没有这一天。请修正。',
    ),
    empty: t(
      '{header} is empty. Name the evidence, or write unverified.',
      '{header}为空。请写明证据，或填 unverified。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      'Respell a state or a date, or write `unverified` in an empty cell.',
      '改正状态或日期的写法，或在空单元格中填入 `unverified`。',
    ),
  },
  example: inInventory(SOUND_INVENTORY.replace('2026-05-04', '2026/5/4')),
  on: wholeTarget,
  check({ inventoryReading }, report) {
    if (inventoryReading?.inventory?.schema !== 'v2') return;
    const {
      file: { path },
      features,
      cell,
    } = inventoryReading.inventory;
    for (const row of features) {
      for (const [header, states] of STATES) {
        const state = cell(row, header);
        if (!state || states.includes(state.text)) continue;
        const values = { header, found: shortened(state.text), states: listOf(states) };
        report({ path, span: state, message: 'state', values, fixes: stateFixes(path, state, states) });
      }
      const date = cell(row, EVIDENCE_DATE);
      const evidence = cell(row, EVIDENCE);
      if (date && !(ISO_DATE.test(date.text) && datesIn(date.text).length > 0)) {
        report({
          path,
          span: date,
          message: ISO_DATE.test(date.text) ? 'noSuchDay' : 'date',
          values: { header: EVIDENCE_DATE, found: shortened(date.text) },
          fixes: dateFixes(path, date),
        });
      }
      if (evidence?.text === '') {
        report({
          path,
          span: evidence,
          message: 'empty',
          values: { header: EVIDENCE },
          fixes: [filling('unsafe', path, evidence, UNVERIFIED)],
        });
      }
    }
  },
});

export const inventoryRowBroken = defineRule({
  id: 'devcodex/inventory-row-broken',
  severity: 'warning',
  summary: t('A row of the inventory does not fit its header.', '功能清单的某行与表头不符。'),
  explanation: t(
    'DevCodex stops reading at such a row, so it and every feature below it are lost. The usual cause is a `|` inside a cell, even in backticks: write `\\|`. We go on, and check the rows below.',
    'DevCodex 读到这样的行就会停止，该行及其后的所有能力都会丢失。常见原因是单元格里有 `|`（即使在反引号内），应写作 `\\|`。我们会继续检查后面的行。',
  ),
  messages: {
    count: t(
      'This row has {found} cells and the header has {wanted}, so DevCodex ignores it and all below. Even them up; write a bar in a cell as \\|.',
      '此行有 {found} 格，而表头有 {wanted} 格，DevCodex 会忽略此行及其后所有行。请对齐格数；单元格内的竖线应写作 \\|。',
    ),
    open: t(
      'This row does not begin and end with |, so DevCodex ignores it and all below. Add the bar.',
      '此行没有以 | 开头和结尾，DevCodex 会忽略此行及其后所有行。请补上竖线。',
    ),
  },
  example: inInventory(`${SOUND_INVENTORY}| export-pdf | 导出 | CLI |\n`),
  on: wholeTarget,
  check({ inventoryReading }, report) {
    if (!inventoryReading?.inventory) return;
    const { file, table, brokenRows } = inventoryReading.inventory;
    for (const { line, cells } of brokenRows) {
      const values = { found: cells.length, wanted: table.header.cells.length };
      report({
        path: file.path,
        span: line,
        message: isBarred(line) || values.found !== values.wanted ? 'count' : 'open',
        values,
      });
    }
  },
});

export const inventoryEvidence = defineRule({
  id: 'devcodex/inventory-evidence',
  severity: 'warning',
  summary: t("A feature's evidence does not exist, or is only memory.", '能力的证据不存在，或仅来自记忆。'),
  explanation: t(
    'A path in `事实来源` or `证据引用` must exist, unless the row is `planned` or `historical`, or the cell begins with `unverified`. And memory is no evidence: what an agent remembers cannot make a feature `source-backed` or `validated`.',
    '`事实来源` 和 `证据引用` 中的路径必须存在，除非该行是 `planned` 或 `historical`，或单元格以 `unverified` 开头。另外，记忆不是证据：Agent 记得的内容不能使能力成为 `source-backed` 或 `validated`。',
  ),
  messages: {
    path: t(
      'The evidence {path} is not in the project. Correct the path, or begin the cell with unverified.',
      '证据 {path} 在项目中不存在。请修正路径，或在单元格开头写上 unverified。',
    ),
    memory: t(
      '"{found}" is no evidence. Cite a file, or set 证据状态 to unverified.',
      '“{found}”不能作为证据。请引用文件，或把证据状态改为 unverified。',
    ),
  },
  example: inInventory(SOUND_INVENTORY.replace('src/export.ts', 'src/exporter.ts')),
  on: wholeTarget,
  suppressedInPlace: true,
  check({ inventoryReading, claims }, report) {
    if (!inventoryReading?.inventory) return;
    const { file, features, cell } = inventoryReading.inventory;
    const { path } = file;
    const reportedLines = new Set<number>();
    for (const claim of claims) {
      if (claim.kind !== 'path' || !claim.cell || claim.status !== 'stale') continue;
      const { line } = file.positionAt(claim.span.start);
      if (!reportedLines.has(line))
        report({ path, span: claim.cell, message: 'path', values: { path: shortened(claim.value) } });
      reportedLines.add(line);
    }
    for (const row of features) {
      const state = cell(row, EVIDENCE_STATE);
      const evidence = cell(row, EVIDENCE);
      if (
        !state ||
        state.text === UNVERIFIED ||
        !evidence ||
        !MEMORY.test(evidence.text) ||
        reportedLines.has(row.line.index)
      )
        continue;
      report({ path, span: evidence, message: 'memory', values: { found: evidence.text } });
    }
  },
});
