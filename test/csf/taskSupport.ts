import { inbox } from './support';

export const HEADER = '| 任务 | 设计 | 开发 | 阻塞 |\n| --- | --- | --- | --- |';

/** A Dev context whose §B is this text. With the usual header, its first row is on line 4. */
export function devWith(window: string, ...entries: string[]) {
  return { 'dev-context.md': `## §B 任务窗口\n${window}\n\n${inbox(...entries)}` };
}

export function table(...rows: string[]) {
  return devWith([HEADER, ...rows].join('\n'));
}

export function request(key: string, ...thread: string[]) {
  return [`assign-Dev→CoS / 节点 ${key} 完成，请验收`, '---', ...thread].join('\n');
}
