/** The rows of the progress table. */
import { t } from '../../core/language';
import { defineRule, unsafe, type ExampleFiles } from '../../core/rules/rule';
import { tasksIn } from '../model/progress';
import { contextOf } from '../model/root';
import { isAcceptanceRequest } from '../model/syntax/header';
import { missingBriefOf } from '../tasks/briefs';
import { isAccepted, requestsFor } from '../tasks/requests';
import { markEdits } from '../tasks/steps';
import { taskCommand } from '../tasks/wording';
import { contextFile } from './checkers';
import { cosInbox, entry, inbox } from './examples';

function table(...rows: string[]): ExampleFiles {
  const header = '| 任务 | 设计 | 开发 |\n| --- | --- | --- |';
  return { 'dev-context.md': `## §B 任务窗口\n\n${[header, ...rows].join('\n')}\n\n${inbox()}` };
}

const DONE_ROW = '| T2 导出 | ✅ | 🟡 |';
const REQUEST = 'assign-Dev→CoS / 节点 T2 完成，请验收';

export const acceptanceNotRequested = defineRule({
  id: 'csf/acceptance-not-requested',
  severity: 'warning',
  summary: t('Finished work waits for an acceptance that nobody asked for.', '已完成的工作还没有求验。'),
  explanation: t(
    "Dev marks finished work 🟡, but CoS learns of it only from its inbox. Any acceptance request there, or any entry that names the row's first word, is enough. `progress done` does both steps.",
    'Dev 做完后标 🟡，但 CoS 只能从自己的收件箱得知。只要那里有任意一条求验，或有条目提到该行的第一个词，就不会报告。`progress done` 会一并完成这两步。',
  ),
  messages: {
    found: t(
      "{key} is marked 🟡, but CoS's inbox has no acceptance request. Send one.",
      '{key} 已标 🟡，但 CoS 的收件箱里没有求验。请发送求验。',
    ),
  },
  example: {
    failing: { ...table(DONE_ROW), ...cosInbox() },
    passing: { ...table(DONE_ROW), ...cosInbox(entry(1, REQUEST)) },
  },
  on: contextFile,
  check({ files, path, root, context }, report) {
    const tasks = tasksIn(context);
    const finished = tasks.filter(({ state }) => state === 'done');
    const cos = finished.length > 0 ? contextOf(files, root, 'cos') : undefined;
    if (!cos?.inboxes.length || cos.entries.some(isAcceptanceRequest)) return;
    const said = cos.entries.flatMap(({ textLines }) => textLines.map(({ plain }) => plain)).join('\n');
    const requests = requestsFor(tasks, files, root);
    for (const task of finished) {
      const { key, title, line } = task;
      if (said.includes(key) || isAccepted(requests.get(task))) continue;
      const label = t(`Request acceptance of ${key}`, `为 ${key} 求验`);
      const commands = [taskCommand('done', { root: root.folder, task: title }, label)];
      report({ path, span: line, message: 'found', values: { key }, commands });
    }
  },
});

const ACCEPTED_REQUEST = cosInbox(entry(1, `${REQUEST}\n---\n[回馈-CoS] ✅ 通过。`));

export const acceptanceNotRecorded = defineRule({
  id: 'csf/acceptance-not-recorded',
  severity: 'warning',
  summary: t('Accepted work is still marked as waiting.', '已通过验收的工作仍标为待验收。'),
  explanation: t(
    "CoS has accepted the row's newest request, in its inbox or in a sweep record, and the table still says 🟡. The next session would take the work as unaccepted. `progress accept` does both steps.",
    'CoS 已通过该行最新的求验（在收件箱或清理记录中），但进度表仍是 🟡，下次会话会以为它还没验收。`progress accept` 会一并完成这两步。',
  ),
  messages: {
    found: t(
      '{key} was accepted in {id}, but is still marked 🟡. CoS should write ✅.',
      '{key} 已在 {id} 中通过验收，但仍标着 🟡。请 CoS 改为 ✅。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Writes ✅ in place of 🟡.', '把 🟡 改为 ✅。') },
  example: {
    failing: { ...table(DONE_ROW), ...ACCEPTED_REQUEST },
    passing: { ...table('| T2 导出 | ✅ | ✅ |'), ...ACCEPTED_REQUEST },
  },
  on: contextFile,
  check({ files, path, root, context }, report) {
    const tasks = tasksIn(context);
    if (!tasks.some(({ state }) => state === 'done')) return;
    for (const [task, request] of requestsFor(tasks, files, root)) {
      if (task.state !== 'done' || !isAccepted(request)) continue;
      const { key, line, doubt } = task;
      const title = t(`Mark ${key} ✅`, `把 ${key} 标为 ✅`);
      const fixes = doubt ? [] : [unsafe(title, ...markEdits(context.file, task, 'accept'))];
      report({ path, span: line, message: 'found', values: { key, id: request.entry.id }, fixes });
    }
  },
});

export const taskBriefMissing = defineRule({
  id: 'csf/task-brief-missing',
  severity: 'warning',
  summary: t("A ready task's brief does not exist.", '可开工任务的任务书不存在。'),
  explanation: t(
    'Dev takes the first ready row and works from its brief. A link to a Markdown file is tried from the root and the project folder, and a `[[name]]` also in any folder below the root or `docDirs`. Rows in any other state are not checked.',
    'Dev 会取第一个可开工的任务，依据它的任务书工作。指向 Markdown 文件的链接会从根目录和项目目录查找；`[[名称]]` 还会在根目录和 `docDirs` 之下的各级目录中查找。其他状态的行不检查。',
  ),
  messages: {
    found: t(
      '{key} is ready, but its brief {link} is not there, from the root or the project folder. Write it, or correct the link.',
      '{key} 已可开工，但从根目录和项目目录都找不到任务书 {link}。请写出任务书，或改正链接。',
    ),
  },
  example: {
    context: { 'docs/STB-导出.md': '# 导出\n' },
    failing: table('| T2 [导出](docs/STB-导入.md) | ✅ | ⬜ |'),
    passing: table('| T2 [导出](docs/STB-导出.md) | ✅ | ⬜ |'),
  },
  on: contextFile,
  check({ files, path, root, context }, report) {
    for (const task of tasksIn(context)) {
      const link = task.state === 'ready' ? missingBriefOf(task, files, root) : undefined;
      if (link !== undefined) report({ path, span: task.line, message: 'found', values: { key: task.key, link } });
    }
  },
});

export const taskDuplicate = defineRule({
  id: 'csf/task-duplicate',
  severity: 'warning',
  summary: t('Two rows are the same task.', '两行写的是同一个任务。'),
  explanation: t(
    'The two can come to say different things, and no command can tell them apart. Rows that share only their first word are not reported.',
    '两行的状态可能互相矛盾，命令也无法区分它们。只有第一个词相同的行不会报告。',
  ),
  messages: {
    found: t(
      '"{title}" already has a row, on line {line}. Join the rows, or rename one.',
      '“{title}”已在第 {line} 行登记。请合并两行，或给其中一行改名。',
    ),
  },
  example: {
    failing: table('| T2 导出 | ✅ | ✅ |', '| T2 导出 | ✅ | ⬜ |'),
    passing: table('| T2 导出 | ✅ | ✅ |', '| T3 分页 | ✅ | ⬜ |'),
  },
  on: contextFile,
  check({ path, context }, report) {
    const firstLines = new Map<string, number>();
    for (const { title, line: span } of tasksIn(context)) {
      const line = firstLines.get(title);
      if (line === undefined) firstLines.set(title, span.index + 1);
      else report({ path, span, message: 'found', values: { title, line } });
    }
  },
});
