import { t } from '../../core/language';
import { defineRule, type ExampleFiles } from '../../core/rules/rule';
import { bugsAt } from '../model/workspaceFiles';
import { bugsFile } from './checkers';
import { cosInbox } from './examples';

function tracker(secondRow: string): ExampleFiles {
  return {
    'workspace/bug-tracker.md': `| ID | 标题 | 严重度 |\n| --- | --- | --- |\n| B-001 | 登录超时 | S2 |\n${secondRow}\n`,
  };
}

export const bugRowInvalid = defineRule({
  id: 'csf/bug-row-invalid',
  severity: 'warning',
  summary: t('A bug has a used id, or an unknown severity.', 'Bug 的编号重复，或严重度无效。'),
  explanation: t(
    'Entries and logs cite bugs by id, so each has one row. Its `严重度` is S1 to S4, or left open with nothing or a dash.',
    '条目和日志靠编号引用 Bug，所以每个编号只能有一行。`严重度` 为 S1 至 S4，未定时留空或写短横线。',
  ),
  messages: {
    repeated: t(
      '{id} already has a row, on line {line}. Give this bug a new id, or join the rows.',
      '{id} 已在第 {line} 行登记。请换用新编号，或合并两行。',
    ),
    severity: t(
      'The severity of {id} is "{severity}". Begin it with S1, S2, S3 or S4.',
      '{id} 的严重度是“{severity}”。请以 S1、S2、S3 或 S4 开头。',
    ),
  },
  example: {
    context: cosInbox(),
    failing: tracker('| B-002 | 导出乱码 | 高 |'),
    passing: tracker('| B-002 | 导出乱码 | S1 |'),
  },
  on: bugsFile,
  check({ files, path }, report) {
    const firstLines = new Map<string, number>();
    for (const { id, line: span, severity } of bugsAt(files, path)) {
      const line = firstLines.get(id);
      if (line !== undefined) report({ path, span, message: 'repeated', values: { id, line } });
      else if (!/^(?:[-—]?$|S[1-4])/.test(severity))
        report({ path, span, message: 'severity', values: { id, severity } });
      firstLines.set(id, line ?? span.index + 1);
    }
  },
});
