import type { ExampleFiles, RuleInfo } from '../../core/rules/rule';
import { V2_HEADERS } from '../upstream/inventoryColumns';
import { INVENTORY } from '../upstream/standardFiles';
import { bareProfile, inFile, OWN } from './examples';

const ROW =
  'export-csv | 导出 | CLI | 无 | 运营 | README | 单元测试 | package.json | 后端组 | unreleased | implemented | source-backed | 2026-05-04 | src/export.ts';

/** An inventory of one feature, with the first `columns` of V2. */
export function inventoryText(columns = V2_HEADERS.length): string {
  const lines = [V2_HEADERS, V2_HEADERS.map(() => '---'), ROW.split(' | ')];
  return lines.map((cells) => `| ${cells.slice(0, columns).join(' | ')} |\n`).join('');
}

export const SOUND_INVENTORY = inventoryText();
export const WITHOUT_INVENTORY: ExampleFiles = { ...bareProfile(OWN, 'profile-standard'), 'src/export.ts': '' };
export const STANDARD: ExampleFiles = { ...WITHOUT_INVENTORY, [`${OWN}/${INVENTORY}`]: SOUND_INVENTORY };

export function inInventory(failing: string): RuleInfo['example'] {
  return inFile(`${OWN}/${INVENTORY}`, failing, SOUND_INVENTORY, STANDARD);
}
