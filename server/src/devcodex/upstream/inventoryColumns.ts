export const V1_SCHEMA = 'FeatureInventorySchemaV1';
export const V2_SCHEMA = 'FeatureInventorySchemaV2';

export const ID = '能力 ID';
export const GROUP = '能力组';
export const SOURCE = '事实来源';
export const RELEASE_STATE = '发布状态';
export const LIFECYCLE = '生命周期状态';
export const EVIDENCE_STATE = '证据状态';
export const EVIDENCE_DATE = '证据日期';
export const EVIDENCE = '证据引用';

export const V1_HEADERS = [
  ID,
  GROUP,
  '公开面',
  '配置入口',
  '主要消费者',
  '文档入口',
  '验证路线',
  SOURCE,
  '维护责任',
  RELEASE_STATE,
];
export const V2_HEADERS = [...V1_HEADERS, LIFECYCLE, EVIDENCE_STATE, EVIDENCE_DATE, EVIDENCE];

/** A legacy table has one header of each list, in any case. The first list names the feature. */
export const LEGACY_HEADERS = [
  ['能力', GROUP, 'feature', 'capability'],
  ['公开面', '当前口径', 'public surface', 'current contract'],
  ['消费者', '主要消费者', '主要证据', 'consumer', 'consumers', 'evidence'],
  ['验证路线', 'validation route'],
] as const;

export const UNVERIFIED = 'unverified';

/** The columns that take one of a list of values. */
export const STATES: ReadonlyMap<string, readonly string[]> = new Map([
  [LIFECYCLE, ['planned', 'implemented', 'validated', 'released', 'historical']],
  [EVIDENCE_STATE, [UNVERIFIED, 'source-backed', 'validated']],
]);

/** DevCodex wants one of these, in any case, in the `事实来源` of some row. */
export const RECOGNISED_SOURCES = [
  ...['package.json', 'plugin.json', 'index.js', 'README.md', UNVERIFIED, '待人工确认'],
  ...['changelogs/', 'hooks/', 'instructions/', 'mcp/', 'prompts/', 'scripts/', 'skills/', 'website/'],
];

export function isoDate(year: number, month: number, day: number): string {
  return `${year}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}`;
}

/** A valid value for a cell about which nothing is known. */
export function fillerFor(header: string): string {
  if (header === LIFECYCLE) return 'implemented';
  if (header !== EVIDENCE_DATE) return UNVERIFIED;
  const today = new Date();
  return isoDate(today.getFullYear(), today.getMonth() + 1, today.getDate());
}

/** A V2 row that is valid, and claims nothing. */
export function placeholderRow(): string[] {
  return V2_HEADERS.map((header) =>
    header === ID ? 'first-feature' : header === LIFECYCLE ? 'planned' : fillerFor(header),
  );
}

export function inventoryTableText(row: readonly string[]): string {
  return [V2_HEADERS, V2_HEADERS.map(() => '---'), row].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
