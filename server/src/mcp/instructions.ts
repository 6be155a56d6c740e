import { localize, t, type Language, type Text } from '../service/basics';

/** Each with a tool that it speaks of, and left out when that is not offered. Hosts cut what passes 1,500 characters. */
const ADVICE: readonly (readonly [tool: string, Text])[] = [
  [
    'check',
    t(
      'Agent Contracts checks the files that steer agents: NeuroBook profiles (*.profile.tsx), .devcodex/, and CSF (cos-context.md, dev-context.md). After you edit one, or rename a script or path that one names, call check. fix applies the safe fixes, and explain tells why a rule matters.',
      'Agent Contracts 检查指挥 Agent 的文件：NeuroBook Profile（*.profile.tsx）、.devcodex/ 和 CSF（cos-context.md、dev-context.md）。修改它们，或重命名其中提到的脚本、路径之后，请调用 check。fix 应用安全修复，explain 解释规则。',
    ),
  ],
  [
    'inbox_brief',
    t(
      'CSF: open with inbox_brief (full: true). Change an inbox only with inbox_send, inbox_reply, inbox_close, inbox_hold and inbox_sweep, never by hand. A retried send or reply adds nothing. inbox_list and inbox_show read it. progress_list gives the tasks; Dev finishes one with progress_done, and CoS answers with progress_accept or progress_reject. Before you end, call wrap_up.',
      'CSF：开局调用 inbox_brief（full: true）。只用 inbox_send、inbox_reply、inbox_close、inbox_hold 和 inbox_sweep 修改收件箱，不要手改；重试发送或回馈不会重复写入。用 inbox_list 和 inbox_show 阅读。progress_list 列出任务；Dev 完成后调用 progress_done，CoS 用 progress_accept 或 progress_reject 验收。结束前调用 wrap_up。',
    ),
  ],
  [
    'devcodex_plan',
    t(
      "DevCodex: before a task, call devcodex_plan with its intent, then devcodex_load with the plan's contextBinding. Believe the repository over any staleClaims. devcodex_config gives the settings in effect, and devcodex_resume finds a task by name.",
      'DevCodex：开始任务前，先带上 intent 调用 devcodex_plan，再带上计划的 contextBinding 调用 devcodex_load。staleClaims 中的陈述已过时，以仓库为准。devcodex_config 给出生效配置，devcodex_resume 按名称查找任务。',
    ),
  ],
  [
    'profile_new',
    t(
      'NeuroBook: begin a profile with profile_new. profile_status lists them.',
      'NeuroBook：用 profile_new 新建 Profile，用 profile_status 列出。',
    ),
  ],
  [
    'profile_preview',
    t(
      'After an edit, call profile_preview with summary: true, then with the section that you need. A whole preview can pass 100,000 characters.',
      '修改后先带 summary: true 调用 profile_preview，再用 section 取所需的部分。完整预览可能超过 10 万字符。',
    ),
  ],
];

/** When to call which of the offered tools. */
export function instructionsFor(offered: readonly (string | undefined)[], language: Language): string {
  return ADVICE.flatMap(([tool, text]) => (offered.includes(tool) ? localize(text, language) : [])).join('\n');
}
