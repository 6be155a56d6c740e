/** What `init csf` writes. Section ids, column titles, tags and marks are the protocol's, and stay Chinese in English. */
import { compose, localize, t, type Language, type Text } from '../../core/language';
import type { CsfBox } from '../api';
import { CONTEXT_NAMES, WORKSPACE_NAMES } from '../model/root';
import { INBOX, INBOX_HEADING } from '../model/syntax/sections';
import { sentinelText } from '../model/syntax/sentinels';
import { PROTOCOL } from './protocolText';

function section(id: string, heading: string, text: string): string {
  return `<!-- @SECTION:${id} -->\n${heading}\n\n${text}\n<!-- @/SECTION:${id} -->\n`;
}

function routine(box: CsfBox): Text {
  return t(
    `In every session:

1. Open: read this file and [core/协作规范.md](core/协作规范.md). Run ‹agent-contracts inbox brief --as ${box} --full›, start the log that it names, and brief Owner.
2. Work: think, write the files, then brief Owner. Go on unless Owner corrects you.
3. Wrap up when Owner says ‹88›: run ‹agent-contracts wrap-up --as ${box}›, settle each open item, and run it again until none is left. The other window's uncommitted work is reported too. Never undo what you did not change.`,
    `每次会话：

1. 开局：读完本文件和 [core/协作规范.md](core/协作规范.md)，运行 ‹agent-contracts inbox brief --as ${box} --full›，按它给出的编号建日志，向 Owner 简报。
2. 工作：先想清楚，再写文件，然后简报；Owner 不纠正就继续。
3. 收尾（Owner 说 ‹88›）：运行 ‹agent-contracts wrap-up --as ${box}›，逐项处理，直到全部完成。另一个窗口未提交的改动也会被报告，不是你改的不要撤销。`,
  );
}

const MEMOS = t(
  '### Memos (备忘)\n\nOne list item for each matter that must outlive the session. Tick it when it is settled. Never just delete it.',
  '### 备忘\n\n需要跨会话记住的事，每件写成一个列表项。处理完就勾选，不要直接删除。',
);

const INBOX_NOTE = t(
  '> Messages to you. Read and answer them with the ‹agent-contracts inbox› commands, and never edit sentinels or numbers by hand.',
  '> 别人发给你的消息。用 ‹agent-contracts inbox› 的命令收发，不要手改哨兵和编号。',
);

function context(box: CsfBox, { head, base, window }: Record<'head' | 'base' | 'window', Text>): Text {
  return compose((say) =>
    [
      `${say(head)}\n`,
      section('A', say(t('## §A Role and project', '## §A 角色与项目')), `${say(base)}\n\n${say(routine(box))}`),
      section('B', say(t('## §B Task window', '## §B 任务窗口')), `${say(window)}\n\n${say(MEMOS)}`),
      section(
        'C',
        say(t('## §C Last session', '## §C 上次会话')),
        say(
          t(
            '(Rewrite at wrap-up: what was done, what was decided, and where the log is.)',
            '（收尾时重写：做了什么，定了什么，日志在哪里。）',
          ),
        ),
      ),
      section(
        'D',
        say(t('## §D Next session', '## §D 下次会话')),
        say(
          t(
            '(Rewrite at wrap-up: what comes next, and what to read first.)',
            '（收尾时重写：下一步做什么，先读什么。）',
          ),
        ),
      ),
      section(INBOX, INBOX_HEADING, `${say(INBOX_NOTE)}\n\n${sentinelText('counter', 1)}`),
    ].join('\n'),
  );
}

const COS_CONTEXT = context('cos', {
  head: t('# CoS context', '# 参谋长上下文'),
  base: t(
    `You are the chief of staff (CoS). You analyse, design, plan and keep the context files. You decide the design, and Owner reviews it. You write no code.
You remember nothing between sessions: what is in no file is gone.

The project's goal: (Owner, say it in a sentence or two.)`,
    `你是参谋长（CoS），负责分析、架构、计划，并维护上下文文件。设计由你决定，由 Owner 审阅。你不写代码。
你没有跨会话的记忆：没写进文件的事，下次就不存在。

项目目标：（请 Owner 用一两句话说明。）`,
  ),
  window: t(
    '(The goal and tasks of this stage, and what to read in every session.)',
    '（当前阶段的目标、任务，以及每次会话必读的资料。）',
  ),
});

const DEV_CONTEXT = context('dev', {
  head: t(
    '# Dev context\n\n> **【当前状态速查】** (status bar: rewrite it at wrap-up)\n> Working on: nothing yet\n> Next: wait for the first task',
    '# 开发者上下文\n\n> **【当前状态速查】**（收尾时重写）\n> 正在做：还没有任务\n> 接下来：等第一个任务',
  ),
  base: t(
    `You are the developer (Dev). You code, debug and verify from a task brief (STB). You decide technical details, and report work beyond the brief to CoS in the same session.
You remember nothing between sessions: what is in no file is gone. You never read raw business material.`,
    `你是开发者（Dev），依据任务书（STB）编码、调试和验证。技术细节由你决定；做了任务书以外的事，要在当次会话告诉参谋长。
你没有跨会话的记忆：没写进文件的事，下次就不存在。原始业务材料一律不读。`,
  ),
  window: t(
    `CoS adds the rows, and writes 设计 (design) and 阻塞 (blocked by). Under 开发 (development), ⬜ is not begun, 🟡 done, and ✅ accepted.
Take the first ready task of ‹agent-contracts progress list›. When it is finished, run ‹agent-contracts progress done KEY --as dev›.

| Task | 设计 | 开发 | 阻塞 | Brief |
| --- | --- | --- | --- | --- |`,
    `参谋长添加任务，填写“设计”和“阻塞”两列。“开发”列中，⬜ 是未开始，🟡 是已完成、待验收，✅ 是已验收。
从 ‹agent-contracts progress list› 中第一个可开工的任务做起，做完后运行 ‹agent-contracts progress done KEY --as dev›。

| 任务 | 设计 | 开发 | 阻塞 | 任务书 |
| --- | --- | --- | --- | --- |`,
  ),
});

const NOTES = t(
  '# Design decisions\n\nOne section for each: what was decided, why, and which options lost.\n',
  '# 设计决策\n\n每个决策一节：定了什么，为什么，放弃了哪些方案。\n',
);

const BUG_TRACKER = t(
  `# Bugs

Ids rise from B-001. 严重度 (severity) goes from S1, the worst, to S4. The status is Open, Fixed or Closed.

| ID | Title | 严重度 | Status |
| --- | --- | --- | --- |
`,
  `# Bug 登记

编号从 B-001 起递增。严重度从 S1（最严重）到 S4。状态为待修、已修复或已关闭。

| ID | 标题 | 严重度 | 状态 |
| --- | --- | --- | --- |
`,
);

const OWNER_INBOX = t(
  "# Owner's inbox\n\nMatters for Owner. The AI roles only add to it, and Owner ticks or deletes.\n\n",
  '# Owner 收件箱\n\n需要 Owner 处理的事项。AI 角色只追加，由 Owner 勾选或删除。\n\n',
);

/** The files of a new root, with their paths from the root, in the order of creation. */
export function starterFiles(solo: boolean, language: Language): [path: string, text: string][] {
  const files = {
    [CONTEXT_NAMES.cos]: COS_CONTEXT,
    ...(solo ? {} : { [CONTEXT_NAMES.dev]: DEV_CONTEXT }),
    'core/协作规范.md': PROTOCOL,
    [`workspace/${WORKSPACE_NAMES.notes}`]: NOTES,
    [`workspace/${WORKSPACE_NAMES.bugs}`]: BUG_TRACKER,
    [`workspace/${WORKSPACE_NAMES.owner}`]: OWNER_INBOX,
    'sessions/.gitkeep': '',
  };
  // Backticks are awkward in a template literal, so the texts write a code span as ‹this›.
  return Object.entries(files).map(([path, text]) => [path, localize(text, language).replace(/[‹›]/g, '`')]);
}
