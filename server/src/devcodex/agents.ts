import type { AgentSupport } from '../core/agents/support';
import { t } from '../core/language';

export const AGENT_SUPPORT: AgentSupport = {
  advice: (program) =>
    t(
      `DevCodex (\`.devcodex/\`): \`${program} config\` shows the settings in effect, and \`${program} plan --intent INTENT\` what to read first. When you change a script, path or version that the profile names, update the profile.`,
      `DevCodex（\`.devcodex/\`）：\`${program} config\` 显示生效配置，\`${program} plan --intent INTENT\` 给出应先读的内容。改动 Profile 提到的脚本、路径或版本时，请同步更新 Profile。`,
    ),
  claimRules: [
    'devcodex/version-drift',
    'devcodex/script-missing',
    'devcodex/path-missing',
    'devcodex/inventory-evidence',
  ],
};
