import { snippetText, type Completion, type Cursor } from '../../core/features';
import { t, type Text } from '../../core/language';
import type { Table } from '../../core/markdown/tables';
import type { Line, Span } from '../../core/text/textFile';
import { catalogTableAt } from '../model/documents/catalog';
import { markdownAt } from '../model/documents/markdown';
import { resolvedFiles } from '../model/documents/resolved';
import { TIER_LABEL } from '../model/documents/tier';
import { hasHeaders } from '../model/inventory/inventory';
import { isProfileFileName } from '../model/layout/places';
import { scriptNames, scriptVerdict } from '../truth/kinds/script';
import { Repository } from '../truth/repository/repository';
import { inventoryTableText, placeholderRow, STATES, V2_HEADERS, V2_SCHEMA } from '../upstream/inventoryColumns';
import { README, STANDARD_FILES, TIERS, type Tier } from '../upstream/standardFiles';
import { markdownOf, type OwnFile } from './subject';

/** How far from the cursor a word is read. It exceeds any word that we complete, and keeps a long line cheap. */
const REACH = 200;

const TIER_DETAILS: Readonly<Record<Tier, Text>> = {
  'profile-lite': t('README and 01 to 03', 'README 及 01 至 03'),
  'profile-standard': t('also tests, releases and a feature inventory', '另需测试规范、发布规范和功能清单'),
  'profile-closed-loop': t('also user contracts and lifecycle classes', '另需用户文档契约和生命周期分类'),
};

interface AtCursor extends OwnFile {
  readonly offset: number;
  readonly line: Line;
  /** The line up to the cursor. */
  readonly before: string;
}

/** The run of characters around the cursor that match a class. */
function wordAt({ line, offset }: AtCursor, character: RegExp): Span {
  const matches = (at: number): boolean =>
    Math.abs(at - offset) < REACH && character.test(line.text.charAt(at - line.start));
  let start = offset;
  let end = offset;
  while (matches(start - 1)) start--;
  while (matches(end)) end++;
  return { start, end };
}

/** The table and column index at the cursor. Bars are counted, so that a half-typed row works too. */
function columnAt({ files, file, line, before }: AtCursor): { table: Table; index: number } | undefined {
  const table = markdownAt(files, file.path)?.tables.find(({ rows }) =>
    rows.some((row) => row.line.index === line.index),
  );
  const bars = before.match(/(?<!\\)\|/g)?.length ?? 0;
  return table && { table, index: line.text.trimStart().startsWith('|') ? bars - 1 : bars };
}

function tiers(place: AtCursor): Completion[] {
  if (!TIER_LABEL.test(place.before)) return [];
  const span = wordAt(place, /[\w-]/);
  return TIERS.map((label) => ({ label, kind: 'value', span, detail: TIER_DETAILS[label] }));
}

function scripts(place: AtCursor): Completion[] {
  if (!/`(?:npm|pnpm|yarn|bun) run [\w:.-]*$/.test(place.before.slice(-REACH))) return [];
  const repository = new Repository(place.files, place.target);
  const span = wordAt(place, /[\w:.-]/);
  return scriptNames(repository).map((label) => ({
    label,
    kind: 'function',
    span,
    detail: scriptVerdict(repository, label).command,
  }));
}

function states(place: AtCursor): Completion[] {
  const { table, index = -1 } = columnAt(place) ?? {};
  const values = STATES.get(table?.header.cells[index]?.text ?? '') ?? [];
  return values.map((label) => ({ label, kind: 'value', span: wordAt(place, /[\w-]/) }));
}

function catalogFiles(place: AtCursor): Completion[] {
  const { files, file, target, name, line } = place;
  const catalog = name === README ? catalogTableAt(files, file.path) : undefined;
  const column = columnAt(place);
  if (
    catalog?.table.header.line.index !== column?.table.header.line.index ||
    !catalog ||
    catalog.columns.file !== column?.index
  )
    return [];
  const listed = new Set(
    catalog.rows.filter(({ span }) => span.start < line.start || span.start > line.end).map((row) => row.name),
  );
  const present = resolvedFiles(files, target, isProfileFileName);
  const span = wordAt(place, /[^\s|`*[\]()/]/);
  return [...new Set([...present.keys(), ...STANDARD_FILES])]
    .filter((label) => label !== README && !listed.has(label))
    .map((label) => ({
      label,
      kind: 'file',
      span,
      detail: present.has(label) ? undefined : t('not created yet', '尚未创建'),
    }));
}

function inventoryTable(place: AtCursor): Completion[] {
  const { files, file, line } = place;
  if (!/^\w*$/.test(line.text) || markdownAt(files, file.path)?.tables.some((table) => hasHeaders(table, V2_HEADERS)))
    return [];
  const stops = placeholderRow().map((filler, index) => {
    const values = STATES.get(V2_HEADERS[index] ?? '');
    return values ? `\${${index + 1}|${values.join(',')}|}` : `\${${index + 1}:${snippetText(filler)}}`;
  });
  const detail = t('A feature inventory table', '功能清单表格');
  return [
    {
      label: V2_SCHEMA,
      kind: 'snippet',
      span: line,
      text: `${V2_SCHEMA}\n\n${inventoryTableText(stops)}`,
      isSnippet: true,
      detail,
    },
  ];
}

export function markdownCompletion(cursor: Cursor): Completion[] {
  const own = markdownOf(cursor);
  if (!own) return [];
  const { offset } = cursor;
  const line = own.file.lineAt(offset);
  const place = { ...own, offset, line, before: line.text.slice(0, offset - line.start) };
  return [tiers, scripts, states, catalogFiles, inventoryTable].flatMap((complete) => complete(place));
}
