/** Parts of the rules' examples. */
import type { ExampleFiles } from '../../core/rules/rule';

export const QUESTION = 'assign-Dev→CoS / 确认导出格式\n内容：用 CSV 还是 XLSX？';
export const TASK = 'assign-CoS→Dev / 导出改为分页\n内容：每页 200 行。';
export const ANSWERED = `${QUESTION}\n---\n[回馈-CoS] ✅ 用 CSV。`;
export const CLOSED = `${ANSWERED}\n「closed」(CoS)\n「closed」(Dev)`;

export function entry(number: number, text = QUESTION): string {
  return `<!-- @MSG:${number} -->\n${text}\n<!-- @/MSG:${number} -->`;
}

export function inbox(...blocks: string[]): string {
  return `${['## §收件箱', ...blocks].join('\n\n')}\n`;
}

export function cosInbox(...blocks: string[]): ExampleFiles {
  return { 'cos-context.md': inbox(...blocks) };
}

export function devInbox(...blocks: string[]): ExampleFiles {
  return { 'dev-context.md': inbox(...blocks) };
}
