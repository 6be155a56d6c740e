/** Whether there is an inventory that DevCodex accepts. */
import { listOf, t, type Text } from '../../core/language';
import type { Cell, Row, Table } from '../../core/markdown/tables';
import { defineRule, type Fix } from '../../core/rules/rule';
import { insert, replace, type TextEdit } from '../../core/text/edits';
import type { TextFile } from '../../core/text/textFile';
import { headersLacking, rowsOf } from '../model/inventory/inventory';
import { fillerFor, RECOGNISED_SOURCES, SOURCE, V1_HEADERS, V2_HEADERS } from '../upstream/inventoryColumns';
import { INVENTORY, PROJECT_INFO } from '../upstream/standardFiles';
import { wholeTarget } from './checkers';
import { OWN } from './examples';
import { creating } from './fileMissing';
import { inInventory, inventoryText, SOUND_INVENTORY, WITHOUT_INVENTORY } from './inventoryExamples';
import { tierAnchor } from './subjects';

/** How many inventory headers a table needs for a fix to be offered. With fewer it is probably about something else. */
const LEAST_KNOWN_HEADERS = 2;

/** The header cell that differs from a wanted one only in spaces, case, width or marks, which the eye passes over. */
function misspelling({ header }: Table, wanted: string): Cell | undefined {
  const essence = (text: string): string =>
    text
      .normalize('NFKC')
      .replace(/[\s*`]/g, '')
      .toLowerCase();
  return header.cells.find(({ text }) => essence(text) === essence(wanted));
}

function spellingHint(table: Table | undefined, missing: readonly string[]): Text {
  const { en, zh } = listOf(missing.filter((header) => table && misspelling(table, header)));
  if (en === '') return t('', '');
  return t(
    ` It has ${en} in another spelling: look at spaces, case and marks.`,
    `其中 ${zh} 写法不同，请检查空格、大小写和标记符号。`,
  );
}

function addingColumns({ path }: TextFile, table: Table, missing: readonly string[]): Fix {
  const extend = ({ line }: Row, cells: readonly string[]): TextEdit =>
    insert(line.start + line.text.trimEnd().length, cells.map((cell) => ` ${cell} |`).join(''));
  const respelt = missing.flatMap((header) => {
    const cell = misspelling(table, header);
    return cell ? [replace(cell, header)] : [];
  });
  const headers = missing.filter((header) => !misspelling(table, header));
  const fillers = headers.map(fillerFor);
  const edits = [
    ...respelt,
    extend(table.header, headers),
    extend(
      table.divider,
      headers.map(() => '---'),
    ),
    ...rowsOf(table).sound.map((row) => extend(row, fillers)),
  ];
  const title =
    headers.length > 0
      ? t('Add the missing columns, as unverified', '补上缺少的列，并标为 unverified')
      : t('Correct the headers', '修正表头');
  return { title, safety: 'unsafe', changes: [{ path, edits }] };
}

export const inventorySourceMissing = defineRule({
  id: 'devcodex/inventory-source-missing',
  severity: 'error',
  summary: t('The profile has no feature inventory.', 'Profile 缺少功能清单来源。'),
  explanation: t(
    'From `profile-standard` up, the inventory is `06-功能清单.md`, or the file that a line `Feature inventory source: PATH.md` or `功能清单来源：PATH.md` names in a standard file. The path is taken from the profile folder of the project, even when the line is in the base.',
    '从 `profile-standard` 起必须有功能清单：`06-功能清单.md`，或标准文件中 `功能清单来源：PATH.md`（或 `Feature inventory source: PATH.md`）所指的文件。路径相对于项目的 Profile 目录，即使该行写在 base 中也是如此。',
  ),
  messages: {
    none: t(
      `profile-standard needs a feature inventory. Create ${INVENTORY}, or name one in a line "Feature inventory source: PATH.md".`,
      `profile-standard 需要功能清单。请创建 ${INVENTORY}，或用一行“功能清单来源：PATH.md”指定。`,
    ),
    gone: t(
      'The inventory source {source} is no file. The path is taken from the profile folder of each project that reads this line; correct it.',
      '功能清单来源 {source} 不存在。该路径相对于读取此行的各项目的 Profile 目录，请修正。',
    ),
  },
  fix: { safety: 'choice', description: t(`Create \`${INVENTORY}\`.`, `创建 \`${INVENTORY}\`。`) },
  example: {
    failing: { [`${OWN}/${PROJECT_INFO}`]: '# 项目信息\n\n功能清单以后再补。\n' },
    passing: { [`${OWN}/${INVENTORY}`]: SOUND_INVENTORY },
    context: WITHOUT_INVENTORY,
  },
  on: wholeTarget,
  check(subject, report) {
    const {
      files,
      target,
      tier: { tier },
      inventorySource: source,
    } = subject;
    if (source?.line && files.kind(source.path) !== 'file') {
      const { path, span, written } = source.line;
      report({ path, span, message: 'gone', values: { source: written } });
    }
    const anchor = !source && tier === 'profile-standard' && tierAnchor(subject);
    if (!anchor) return;
    report({
      ...anchor,
      message: 'none',
      fixes: [{ ...creating(target, INVENTORY, tier), safety: 'choice' }],
    });
  },
});

export const inventoryTable = defineRule({
  id: 'devcodex/inventory-table',
  severity: 'error',
  summary: t(
    'The inventory has no table that DevCodex accepts, or no real row.',
    '功能清单中没有 DevCodex 认可的表格，或没有真实的行。',
  ),
  explanation: t(
    'A V1 table has ten exact headers and a V2 table fourteen, in any order. A file that names `FeatureInventorySchemaV2` needs V2. Only `profile-standard` takes a legacy table. Every line begins and ends with `|`, and each cell of the divider has three `-`. A real row fills every V1 column, and its ID is no placeholder such as `待补充` or `TODO`.',
    'V1 表格有十个固定表头，V2 有十四个，顺序不限。文件中写了 `FeatureInventorySchemaV2` 就必须是 V2；只有 `profile-standard` 接受旧式表格。每行须以 `|` 开头和结尾，分隔行的每格至少三个 `-`。真实的行须填满 V1 各列，且 ID 不是 `待补充`、`TODO` 之类的占位符。',
  ),
  messages: {
    'no-table': t(
      'The feature inventory has no table. Add one with the headers {headers}.',
      '功能清单中没有表格。请添加表格，表头为 {headers}。',
    ),
    headers: t(
      'This table is no feature inventory: it lacks the headers {headers}. Add them, spelled exactly so.{hint}',
      '此表格不是合格的功能清单：缺少表头 {headers}。请按原样补上。{hint}',
    ),
    'loose-table': t(
      'DevCodex does not see the table on line {line}. Begin and end each line with |, and give the divider one cell of at least --- for each header.',
      'DevCodex 无法识别第 {line} 行的表格。每行须以 | 开头和结尾，分隔行的格数须与表头一致，且每格至少为 ---。',
    ),
    'no-real-row': t(
      'The feature inventory has no real row. Add one with every cell filled, and no placeholder for its ID.',
      '功能清单中没有真实的行。请添加一行，填满各列，且 ID 不是占位符。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t('Add the missing columns, as `unverified`.', '补上缺少的列，并标为 `unverified`。'),
  },
  example: inInventory(`FeatureInventorySchemaV2\n\n${inventoryText(V1_HEADERS.length)}`),
  silencesOthers: true,
  on: wholeTarget,
  check({ inventoryReading }, report) {
    if (!inventoryReading?.fault) return;
    const { file, reason, table, anchor, missingHeaders } = inventoryReading.fault;
    const isMendable =
      table &&
      reason === 'headers' &&
      rowsOf(table).sound.length > 0 &&
      V1_HEADERS.length - headersLacking(table, V1_HEADERS).length >= LEAST_KNOWN_HEADERS;
    const fixes = isMendable ? [addingColumns(file, table, missingHeaders)] : [];
    report({
      path: file.path,
      span: anchor,
      message: reason,
      values: {
        headers: listOf(missingHeaders),
        line: (table?.header.line.index ?? 0) + 1,
        hint: spellingHint(table, missingHeaders),
      },
      fixes,
    });
  },
});

export const inventoryV1 = defineRule({
  id: 'devcodex/inventory-v1',
  severity: 'info',
  summary: t('The inventory is in an older schema.', '功能清单使用的是旧版 schema。'),
  explanation: t(
    'V1 and legacy tables are valid, but have no evidence columns. DevCodex shows all their features as unverified, never as validated or released.',
    'V1 和旧式表格仍然有效，但没有证据列。DevCodex 会把其中所有能力显示为 unverified，不会显示为 validated 或 released。',
  ),
  messages: {
    found: t(
      'This inventory is older than V2, so every feature counts as unverified. Add the columns {headers}.',
      '此功能清单早于 V2，所有能力都按 unverified 处理。请补上这些列：{headers}。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      "Add the V2 columns: `implemented`, today's date, and `unverified` for the rest.",
      '补上 V2 的列：生命周期为 `implemented`，日期为今天，其余为 `unverified`。',
    ),
  },
  example: inInventory(inventoryText(V1_HEADERS.length)),
  on: wholeTarget,
  check({ inventoryReading }, report) {
    if (!inventoryReading?.inventory || inventoryReading.inventory.schema === 'v2') return;
    const { file, table } = inventoryReading.inventory;
    const headers = headersLacking(table, V2_HEADERS);
    const fixes = [addingColumns(file, table, headers)];
    report({ path: file.path, span: table.header.line, message: 'found', values: { headers: listOf(headers) }, fixes });
  },
});

export const inventorySourceUnrecognised = defineRule({
  id: 'devcodex/inventory-source-unrecognised',
  severity: 'warning',
  summary: t(
    'No row of the inventory has a 事实来源 that DevCodex recognises.',
    '功能清单中没有任何一行的事实来源能被 DevCodex 识别。',
  ),
  explanation: t(
    'DevCodex rejects a V1 or V2 inventory unless one real row cites something from a short, fixed list. A true path such as `src/export.ts` is not enough.',
    '除非至少有一个真实的行引用了一份固定列表中的内容，否则 DevCodex 会拒绝 V1 或 V2 功能清单。仅写 `src/export.ts` 这样的真实路径是不够的。',
  ),
  messages: {
    found: t(
      'DevCodex rejects this inventory, because it recognises no 事实来源. In one row, add one of: {sources}.',
      'DevCodex 无法识别任何一行的事实来源，会拒绝此功能清单。请在某一行中加上以下之一：{sources}。',
    ),
  },
  example: inInventory(SOUND_INVENTORY.replace('package.json', 'src/export.ts')),
  on: wholeTarget,
  check({ inventoryReading }, report) {
    if (!inventoryReading?.inventory || inventoryReading.inventory.schema === 'legacy') return;
    const { file, table, features, cell } = inventoryReading.inventory;
    const isRecognised = (text = ''): boolean =>
      RECOGNISED_SOURCES.some((source) => text.toLowerCase().includes(source.toLowerCase()));
    if (features.some((row) => row.isReal && isRecognised(cell(row, SOURCE)?.text))) return;
    report({
      path: file.path,
      span: table.header.line,
      message: 'found',
      values: { sources: listOf(RECOGNISED_SOURCES) },
    });
  },
});
