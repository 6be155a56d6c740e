import { t } from '../../core/language';
import { defineRule } from '../../core/rules/rule';
import { contextFile } from './checkers';
import { cosInbox, entry } from './examples';

export const conflictMarkers = defineRule({
  id: 'csf/conflict-markers',
  severity: 'error',
  summary: t("A context holds git's conflict markers.", '上下文中留有 git 的冲突标记。'),
  explanation: t(
    'Resolving the conflict may discard either side, with whatever was added to it. So until it is resolved, no command or fix writes to the file. Markers in fenced code are not reported.',
    '解决冲突时任何一侧都可能被丢弃，写进去的内容也会随之消失。因此在冲突解决之前，命令和修复都不会写入此文件。代码块中的标记不会报告。',
  ),
  messages: {
    found: t(
      'A merge conflict is unresolved here. Keep the entries of both sides, each between sentinels of its own, and remove the markers.',
      '这里有未解决的合并冲突。请保留双方的条目，各用一对哨兵包围，并删除冲突标记。',
    ),
  },
  blocksWriting: true,
  blocksFixes: true,
  example: {
    failing: cosInbox(['<<<<<<< HEAD', entry(1), '=======', entry(2), '>>>>>>> feature'].join('\n')),
    passing: cosInbox(entry(1), entry(2)),
  },
  on: contextFile,
  check({ path, context: { conflict } }, report) {
    if (conflict) report({ path, span: conflict, message: 'found' });
  },
});
