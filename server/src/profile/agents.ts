import type { AgentSupport } from '../core/agents/support';
import { t } from '../core/language';

export const AGENT_SUPPORT: AgentSupport = {
  advice: (program) =>
    t(
      `NeuroBook profiles (\`*.profile.tsx\`): begin one with \`${program} profile new KEY\`. After an edit, \`${program} profile preview KEY\` runs it and shows the prompt that it makes.`,
      `NeuroBook Profile（\`*.profile.tsx\`）：用 \`${program} profile new KEY\` 新建；修改后用 \`${program} profile preview KEY\` 运行并查看生成的提示词。`,
    ),
};
