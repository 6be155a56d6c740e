/** Filler in the mix that the real files have: Chinese with English terms. The same seed gives the same text. */
import { times } from './sample';

const WHEN = ['每次发布之前', '收到新的需求时', 'review 结束后', '遇到 timeout 时', '改动 public API 之前'];
const WHO = ['负责人', '调用方', 'background worker', '值班的同事', '导出服务', 'the scheduler', '审稿人'];
const WHAT = [
  '先核对 schema 与示例是否一致',
  '把结论和理由写进当天的记录',
  'retries the request at most three times',
  '只读取与本轮任务有关的章节',
  'keeps the page size below the configured limit',
  '确认 rollback 的步骤仍然可用',
  '列出尚未验证的假设，不替用户做决定',
  'reports what changed, and what was left alone',
  '保持 message id 稳定，方便以后追查',
  '用最小的改动解决问题',
  '在 staging 环境重放一遍完整流程',
];

export function sentence(seed: number) {
  return `${WHEN[seed % WHEN.length]}，${WHO[seed % WHO.length]} ${WHAT[seed % WHAT.length]}。`;
}

export function bullets(seed: number, count: number) {
  return times(count, (index) => `- ${sentence(seed + index)}`).join('\n');
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]) {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** About 1 KB each. */
export function chapters(seed: number, count: number) {
  const chapter = (index: number) => {
    const start = seed + index * 13;
    const rows = times(3, (row) => [`\`step-${row}\``, sentence(start + row)]);
    const detail =
      index % 3 === 2
        ? `\`\`\`sh\nnpm run build\nnode dist/main.js --step ${index}\n\`\`\``
        : table(['步骤', '做法'], rows);
    return [
      `### 约定 ${index + 1}`,
      `**注意**：${sentence(start + 3)}${sentence(start + 4)}`,
      bullets(start + 5, 6),
      detail,
    ];
  };
  return times(count, chapter).flat().join('\n\n');
}
