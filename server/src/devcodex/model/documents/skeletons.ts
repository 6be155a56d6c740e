/** The least that a new profile file holds. It needs no translation: these words are DevCodex's format. */
import { inventoryTableText, placeholderRow, V2_SCHEMA } from '../../upstream/inventoryColumns';
import { isConfigName } from '../../upstream/names';
import { INVENTORY, README, type Tier } from '../../upstream/standardFiles';

export const CATALOG_HEAD = '| 文件 | 说明 | 必须 |\n| --- | --- | --- |';
/** The cell of a catalog row whose file need not exist. */
export const OPTIONAL_MARK = '按需';

export function tierDeclaration(tier: Tier): string {
  return `> Profile 档位：\`${tier}\`。`;
}

export function topicOf(name: string): string {
  return name === README ? 'Profile' : name.replace(/^\d+-|\.md$/gi, '');
}

export function titleOf(name: string): string {
  return `# ${topicOf(name)}`;
}

/** Whether a catalog row can name a file, so that it reads back the same. */
export function fitsCatalogRow(name: string): boolean {
  return !/[`*|\\\n]|\]\(|^\s|^__/.test(name);
}

/** The cell of a catalog row that names a file. A name with `_` becomes a link, or DevCodex would drop the `_`. */
export function cellNaming(name: string): string {
  if (!name.includes('_')) return `\`${name}\``;
  const target = name.replace(/[% ()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `[\`${name}\`](${target})`;
}

export function emptyInventory(): string {
  return `${V2_SCHEMA}\n\n${inventoryTableText(placeholderRow())}`;
}

export function skeletonOf(name: string, tier: Tier): string {
  if (isConfigName(name)) return '{}\n';
  const body = name === README ? [tierDeclaration(tier)] : name === INVENTORY ? [emptyInventory()] : [];
  return `${[titleOf(name), ...body].join('\n\n')}\n`;
}
