/** What `init csf` writes. The readers are agents in a Chinese-language project, so there is no English version. */
import type { CsfBox } from '../api';
import { CONTEXT_NAMES, WORKSPACE_NAMES } from '../model/root';
import { INBOX, INBOX_HEADING } from '../model/syntax/sections';
import { sentinelText } from '../model/syntax/sentinels';

const FENCE = '```';
/** Backticks are awkward in a template literal, so the texts below write code spans as ‹this›. */
const withCodeSpans = (text: string): string => text.replace(/[‹›]/g, '`');

function section(id: string, heading: string, text: string): string {
  return `<!-- @SECTION:${id} -->\n${heading}\n\n${text}\n<!-- @/SECTION:${id} -->\n`;
}

function context(box: CsfBox, title: string, base: string, window: string): string {
  const routine = `每次会话：

1. 开局：读完本文件和 [core/协作规范.md](core/协作规范.md)，运行 ‹agent-contracts inbox brief --as ${box}›，向 Owner 简报。
2. 工作：先想清楚，再写文件，然后简报；Owner 不纠正就继续。
3. 收尾（Owner 说 ‹88›）：更新 §C、§D、进度表和日志，运行 ‹agent-contracts check --as ${box}›。别人未提交的改动也会被报告，不是你改的不要撤销。`;
  const inbox = `> 别人发给你的消息。用 ‹agent-contracts inbox› 的命令收发，不要手改哨兵和编号。\n\n${sentinelText('counter', 1)}`;
  return [
    `# ${title}\n`,
    section('A', '## §A 角色与项目', `${base}\n\n${routine}`),
    section('B', '## §B 任务窗口', window),
    section('C', '## §C 上次会话', '（收尾时重写：做了什么，定了什么，日志在哪里。）'),
    section('D', '## §D 下次会话', '（收尾时重写：下一步做什么，先读什么。）'),
    section(INBOX, INBOX_HEADING, inbox),
  ].join('\n');
}

const COS_CONTEXT = context(
  'cos',
  '参谋长上下文',
  `你是参谋长（CoS），负责分析、架构、计划，并维护上下文文件。设计由你决定，由 Owner 审阅。你不写代码。
你没有跨会话的记忆：没写进文件的事，下次就不存在。

项目目标：（请 Owner 用一两句话说明。）`,
  '（当前阶段的目标、任务，以及每次会话必读的资料。）',
);

const DEV_CONTEXT = context(
  'dev',
  '开发者上下文',
  `你是开发者（Dev），依据任务书（STB）编码、调试和验证。技术细节由你决定；做了任务书以外的事，要在当次会话告诉参谋长。
你没有跨会话的记忆：没写进文件的事，下次就不存在。原始业务材料一律不读。`,
  `参谋长填写任务和“设计”列，你更新“开发”列：⬜ 未开始，🟡 已完成、待验收，✅ 已验收（只由参谋长标记）。
从第一个设计已完成、开发未开始且没有阻塞的任务做起。

| 任务 | 设计 | 开发 | 阻塞 | 任务书 |
| --- | --- | --- | --- | --- |`,
);

const PROTOCOL = `# 协作规范

本文件约定角色之间怎样交接；各自怎样做事，由各角色自己决定。修改其含义须经 Owner 同意，并记入日志。
这套工作方式来自 CSF（https://github.com/huidev2025/CSF）。

## 角色

| 角色 | 负责 | 决定权 |
| --- | --- | --- |
| Owner | 方向、需求、价值判断、最终验收 | 最终拍板，并说明理由 |
| CoS（参谋长） | 分析、架构、计划、上下文文件 | 设计，交 Owner 审阅 |
| Dev（开发者） | 按任务书编码、调试、验证 | 技术细节 |

两个 AI 角色各在一个窗口里，只通过文件交流。Owner 掌握节奏，但不替你传话。消息暂时没人读是正常的。

## 一项工作的流程

1. Owner 提出需求，CoS 设计并写成任务书（STB），交 Owner 审阅。
2. CoS 把任务填入 Dev 上下文的 §B。
3. Dev 先在日志里用三个问题确认自己接得住，再动手。
4. Dev 做完后在进度表标 🟡，并向 CoS 求验。
5. CoS 给出结论，通过则改标 ✅；双方闭环。

隔断原则：Dev 不接触原始业务材料，只依据 CoS 消化后写成的任务书。

定方向、做取舍、改设计，都要留下记录，包括没被选中的方案和原因。CoS 当场写入 ‹workspace/DEVNOTES.md›；
Dev 发现设计层面的问题，先记日志，再发 assign。引用外部材料时写明 ‹来源：路径›，并且真的去读。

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
agent-contracts inbox brief --as dev
agent-contracts inbox list --turn dev
agent-contracts inbox send --as cos --subject 导出改为分页 --body '每页 200 行。'
agent-contracts inbox send --as dev --acceptance T2
agent-contracts inbox send --as cos --to owner --subject 确认范围 --body '是否包含退款单？'
agent-contracts inbox hold dev:1 --as cos
agent-contracts inbox hold dev:1 --as cos --release
agent-contracts inbox reply dev:1 --as dev --verdict ok --text 已完成。 --close
agent-contracts inbox close dev:1 --as cos
agent-contracts inbox sweep --as dev
${FENCE}

## 谁可以写什么

| 位置 | CoS | Dev |
| --- | --- | --- |
| ‹cos-context.md› | 可以 | 只能在收件箱追加 |
| ‹dev-context.md› | 只能写 §B，或在收件箱追加 | 可以 |
| ‹workspace/bug-tracker.md› | 可以 | 可以 |
| ‹workspace/owner-inbox.md› | 只能追加 | 只能追加 |
| ‹workspace/DEVNOTES.md›、‹core/›、‹sessions/›、设计文档、原始材料 | 可以 | 不可以 |
| 代码目录，包括其中 Dev 的日志 ‹log/› | 不可以 | 可以 |

Owner 可以写代码以外的一切。不要替另一个角色发消息、回馈或加标记。
提交之前，用 ‹agent-contracts check --as cos› 或 ‹--as dev› 核对自己的改动。两个窗口共用一个工作区：
对方有未提交的改动时，只暂存自己的文件并加上 ‹--staged›，不要撤销对方的工作。各目录在 ‹agent-contracts.json› 的 ‹csf› 一节中设置。
`;

const NOTES = '# 设计决策\n\n每个决策一节：定了什么，为什么，放弃了哪些方案。\n';

const BUG_TRACKER = `# Bug 登记

编号从 B-001 起递增。严重度从 S1（最严重）到 S4。

| ID | 标题 | 严重度 | 状态 |
| --- | --- | --- | --- |
`;

const OWNER_INBOX = '# Owner 收件箱\n\n需要 Owner 处理的事项。AI 角色只追加，由 Owner 勾选或删除。\n\n';

/** By path from the root, in the order of creation. */
export function starterFiles({ solo }: { readonly solo: boolean }): [path: string, text: string][] {
  const files = {
    [CONTEXT_NAMES.cos]: COS_CONTEXT,
    ...(solo ? {} : { [CONTEXT_NAMES.dev]: DEV_CONTEXT }),
    'core/协作规范.md': PROTOCOL,
    [`workspace/${WORKSPACE_NAMES.notes}`]: NOTES,
    [`workspace/${WORKSPACE_NAMES.bugs}`]: BUG_TRACKER,
    [`workspace/${WORKSPACE_NAMES.owner}`]: OWNER_INBOX,
    'sessions/.gitkeep': '',
  };
  return Object.entries(files).map(([path, text]) => [path, withCodeSpans(text)]);
}
