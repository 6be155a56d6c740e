import type { AgentSupport } from '../core/agents/support';
import { t } from '../core/language';

export const AGENT_SUPPORT: AgentSupport = {
  advice: (program) =>
    t(
      `CSF (\`cos-context.md\`, \`dev-context.md\`): change an inbox with \`${program} inbox send|reply|close|sweep --as ROLE\`, never by hand. \`inbox list\` shows whose turn it is, \`progress list\` the tasks, and \`wrap-up --as ROLE\` what is left to do before you end.`,
      `CSF（\`cos-context.md\`、\`dev-context.md\`）：请用 \`${program} inbox send|reply|close|sweep --as ROLE\` 修改收件箱，不要手改。\`inbox list\` 显示轮到谁，\`progress list\` 列出任务，\`wrap-up --as ROLE\` 列出收尾前还需完成的事项。`,
    ),
};
