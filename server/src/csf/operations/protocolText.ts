/** The protocol that `init csf` gives to the agents, in our own words. A code span is written ‹like this›. */
import { t } from '../../core/language';

const FENCE = '```';

const ENGLISH = `# Protocol

This file says how the roles hand work over. How each does its work is its own matter. A change to its meaning needs Owner's consent, and a note in the log.
The way of working comes from CSF (https://github.com/huidev2025/CSF). Its Chinese tokens are read by programs: write them exactly as they stand here.

## Roles

| Role | Does | Decides |
| --- | --- | --- |
| Owner | Direction, needs, value, final acceptance | Has the last word, and gives the reason |
| CoS (chief of staff) | Analysis, architecture, planning, the context files | The design, which Owner reviews |
| Dev (developer) | Codes, debugs and verifies from a task brief | Technical details |

Each AI role has a window of its own, and they talk only through files. Owner sets the pace, but carries no messages. An unread message is normal.

Isolation (隔断原则): Dev never touches raw business material, only the task brief (STB) that CoS has made of it.

A direction, a choice between options and a change of design are all written down, with the options that lost and why. CoS writes them to ‹workspace/DEVNOTES.md› at once.
Dev notes a design problem in its log, and sends an assign. Cite outside material as ‹来源：PATH›, and really read it.

## A session

${FENCE}sh
agent-contracts inbox brief --as dev --full
agent-contracts wrap-up --as dev
${FENCE}

Open with the first: it gives your entries, open memos, next task, plan and log number. CoS logs in ‹sessions/coslog-NNN.md›, and Dev in ‹log/devlog-NNN.md› of the code folder.
End with the second: it lists what is still open of the log, §C, §D, the status bar, the sweep, acceptance and the check.

## A task

1. Owner states a need. CoS designs, and writes a task brief that Owner reviews.
2. CoS adds a row to the table in §B of the Dev context, such as ‹| T1 Export | ✅ | ⬜ | — | [brief](../docs/T1.md) |›. Its first word is its key. Under 阻塞 go the keys of the rows that it waits for.
3. Dev takes the first ready row. In its log it first answers three questions: where the task fits, which files it touches, and how it will be verified.
4. Dev finishes it with ‹progress done›, which marks 🟡 and asks CoS for acceptance.
5. CoS answers with ‹progress reject›, which gives the row back, or ‹progress accept›, which marks ✅. Both close each request, and CoS sweeps it.

${FENCE}sh
agent-contracts progress list
agent-contracts progress done T1 --as dev --body 'The tests pass.'
agent-contracts progress reject T1 --as cos --text 'The last page is missing.'
agent-contracts progress done T1 --as dev --body 'The last page is there now.'
agent-contracts progress accept T1 --as cos --text 'Checked against the brief.'
agent-contracts inbox close cos:2 --as dev
${FENCE}

## The inboxes

A message stands in §收件箱 of its recipient's context, and replies are added to it there. Numbers only rise, and are never used again.

${FENCE}
<!-- @MSG:7 -->
assign-CoS→Dev / Page the export
内容：200 rows a page.
---
[回馈-Dev] ⚠️ Done, with 100 rows a page.
「closed」(Dev)
「closed」(CoS)
<!-- @/MSG:7 -->
${FENCE}

- ‹assign›: work, a question, a report or an acceptance request. The recipient gives a verdict: ✅ accepted, ⚠️ accepted with changes, or ❌ rejected. The last two need a reason.
- ‹notice›: a finding that blocks nothing. The recipient notes it where it belongs, and closes it.
- ‹heads-up›: for information. The recipient's mark closes it.
- When both parties have marked an entry, the inbox's role sweeps it. Never reply to a closed entry: send a new one.
- An inbox holds 10 active entries by default. Hold (‹hold-›) what has to wait.

Use the commands. They take care of numbers, sentinels and two windows that write at once:

${FENCE}sh
agent-contracts inbox send --as cos --subject 'Page the export' --body '200 rows a page.'
agent-contracts inbox list --turn dev
agent-contracts inbox show dev:1
agent-contracts inbox hold dev:1 --as cos
agent-contracts inbox hold dev:1 --as cos --release
agent-contracts inbox reply dev:1 --as dev --verdict ok --text 'Done.' --close
agent-contracts inbox close dev:1 --as cos
agent-contracts inbox sweep --as dev
agent-contracts inbox send --as cos --to owner --subject 'Scope' --body 'Are refunds included?'
${FENCE}

## Who may write what

| Place | CoS | Dev |
| --- | --- | --- |
| ‹cos-context.md› | yes | only adds to the inbox |
| ‹dev-context.md› | only §B, and adds to the inbox | yes, but for the column 设计 and the ✅ of acceptance |
| ‹workspace/bug-tracker.md› | yes | yes |
| ‹workspace/owner-inbox.md› | only adds | only adds |
| ‹workspace/DEVNOTES.md›, ‹core/›, ‹sessions/›, design documents, raw material | yes | no |
| The code folders, with Dev's logs in ‹log/› | no | yes |

Owner may write all but code. Never send, reply or mark in the other role's name.
Before a commit, check your changes with ‹agent-contracts check --as cos› or ‹--as dev›. The two windows share one working tree:
while the other has uncommitted work, stage only your own files and add ‹--staged›. Never undo its work. The folders are set in section ‹csf› of ‹agent-contracts.json›.
`;

const CHINESE = `# 协作规范

本文件约定角色之间怎样交接；各自怎样做事，由各角色自己决定。修改其含义须经 Owner 同意，并记入日志。
这套工作方式来自 CSF（https://github.com/huidev2025/CSF）。

## 角色

| 角色 | 负责 | 决定权 |
| --- | --- | --- |
| Owner | 方向、需求、价值判断、最终验收 | 最终拍板，并说明理由 |
| CoS（参谋长） | 分析、架构、计划、上下文文件 | 设计，交 Owner 审阅 |
| Dev（开发者） | 按任务书编码、调试、验证 | 技术细节 |

两个 AI 角色各在一个窗口里，只通过文件交流。Owner 掌握节奏，但不替你传话。消息暂时没人读是正常的。

隔断原则：Dev 不接触原始业务材料，只依据 CoS 消化后写成的任务书（STB）。

定方向、做取舍、改设计，都要留下记录，包括没被选中的方案和原因。CoS 当场写入 ‹workspace/DEVNOTES.md›；
Dev 发现设计层面的问题，先记日志，再发 assign。引用外部材料时写明 ‹来源：路径›，并且真的去读。

## 一次会话

${FENCE}sh
agent-contracts inbox brief --as dev --full
agent-contracts wrap-up --as dev
${FENCE}

开局运行第一条，它给出轮到你的条目、未处理的备忘、下一个任务、计划和日志编号。CoS 的日志是 ‹sessions/coslog-NNN.md›，Dev 的是代码目录下的 ‹log/devlog-NNN.md›。
收尾运行第二条，它列出日志、§C、§D、状态栏、清理、验收和检查中还没做完的项。

## 一个任务

1. Owner 提出需求，CoS 设计并写成任务书，交 Owner 审阅。
2. CoS 在 Dev 上下文 §B 的表中加一行，例如 ‹| T1 导出 | ✅ | ⬜ | — | [任务书](../docs/T1.md) |›。第一个词是任务的编号；“阻塞”列写它要等的任务的编号。
3. Dev 取第一个可开工的任务，先在日志里回答三个问题：任务处在什么位置，要动哪些文件，怎样验证。
4. Dev 做完后运行 ‹progress done›，它会标 🟡 并向 CoS 求验。
5. CoS 用 ‹progress reject› 退回，或用 ‹progress accept› 通过并标 ✅。每条求验都由双方闭环，再由 CoS 清理。

${FENCE}sh
agent-contracts progress list
agent-contracts progress done T1 --as dev --body '测试已通过。'
agent-contracts progress reject T1 --as cos --text '缺最后一页。'
agent-contracts progress done T1 --as dev --body '已补上最后一页。'
agent-contracts progress accept T1 --as cos --text '已对照任务书核对。'
agent-contracts inbox close cos:2 --as dev
${FENCE}

## 收件箱

消息放在收件人上下文的 §收件箱 里，回馈也追加在原处。编号只增不减，永不复用。

${FENCE}
<!-- @MSG:7 -->
assign-CoS→Dev / 导出改为分页
内容：每页 200 行。
---
[回馈-Dev] ⚠️ 已完成，每页改为 100 行。
「closed」(Dev)
「closed」(CoS)
<!-- @/MSG:7 -->
${FENCE}

- ‹assign›：任务、提问、报告或求验。收件人须给出结论：✅ 接受，⚠️ 有调整地接受，❌ 拒绝。后两种要写理由。
- ‹notice›：不阻塞工作的发现。收件人把它记到合适的地方后闭环。
- ‹heads-up›：知会。收件人加一个标记即闭环。
- 双方各加一个闭环标记后，由收件箱的主人清理。已闭环的条目不要再回馈，有事另发。
- 每个收件箱默认最多 10 个活跃条目。暂时不做的可以挂起（‹hold-›）。

请用命令操作，它们会处理编号、哨兵和两个窗口同时写入：

${FENCE}sh
agent-contracts inbox send --as cos --subject '导出改为分页' --body '每页 200 行。'
agent-contracts inbox list --turn dev
agent-contracts inbox show dev:1
agent-contracts inbox hold dev:1 --as cos
agent-contracts inbox hold dev:1 --as cos --release
agent-contracts inbox reply dev:1 --as dev --verdict ok --text '已完成。' --close
agent-contracts inbox close dev:1 --as cos
agent-contracts inbox sweep --as dev
agent-contracts inbox send --as cos --to owner --subject '确认范围' --body '是否包含退款单？'
${FENCE}

## 谁可以写什么

| 位置 | CoS | Dev |
| --- | --- | --- |
| ‹cos-context.md› | 可以 | 只能在收件箱追加 |
| ‹dev-context.md› | 只能写 §B，或在收件箱追加 | 可以，但“设计”列和验收的 ✅ 除外 |
| ‹workspace/bug-tracker.md› | 可以 | 可以 |
| ‹workspace/owner-inbox.md› | 只能追加 | 只能追加 |
| ‹workspace/DEVNOTES.md›、‹core/›、‹sessions/›、设计文档、原始材料 | 可以 | 不可以 |
| 代码目录，包括其中 Dev 的日志 ‹log/› | 不可以 | 可以 |

Owner 可以写代码以外的一切。不要替另一个角色发消息、回馈或加标记。
提交之前，用 ‹agent-contracts check --as cos› 或 ‹--as dev› 核对自己的改动。两个窗口共用一个工作区：
对方有未提交的改动时，只暂存自己的文件并加上 ‹--staged›，不要撤销对方的工作。各目录在 ‹agent-contracts.json› 的 ‹csf› 一节中设置。
`;

export const PROTOCOL = t(ENGLISH, CHINESE);
