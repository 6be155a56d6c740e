import type { AgentContext, AgentSupport } from '../core/agentSupport';
import { Refusal } from '../core/errors';
import { localize, t } from '../core/language';
import { CLAIM_RULES } from './truth/claim';

/** Matches DevCodex's prompts to continue a task: `继续 NAME` and `继续NAME任务`. */
const CONTINUATION = /^继续(?: (.+)|(\S.*)任务)$/;

/** Describes the task that a prompt asks to continue. `继续` is an everyday word, so an unknown name gets no answer. */
async function taskNamedIn(prompt: string, context: AgentContext): Promise<string | undefined> {
  const [, spaced, compact] = CONTINUATION.exec(prompt.normalize('NFKC').replace(/\s+/g, ' ')) ?? [];
  const name = spaced ?? compact;
  if (name === undefined) return undefined;
  const { resume } = await import('./operations/resume');
  try {
    const task = resume.format(await resume.run({ name }, context), context.language);
    return localize(t(`The DevCodex task to continue: ${task}`, `要继续的 DevCodex 任务：${task}`), context.language);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const isAboutTask = error.code.startsWith('TASK_') && error.code !== 'TASK_NOT_FOUND';
    return isAboutTask ? localize(error.text, context.language) : undefined;
  }
}

export const AGENT_SUPPORT: AgentSupport = {
  advice: (program) =>
    t(
      `DevCodex (\`.devcodex/\`): \`${program} config\` shows the settings in effect, and \`plan --intent INTENT\` what to read first. When you change a script, path or version that the profile names, update the profile.`,
      `DevCodex（\`.devcodex/\`）：\`${program} config\` 显示生效配置，\`plan --intent INTENT\` 给出应先读的内容。改动 Profile 提到的脚本、路径或版本时，请同步更新 Profile。`,
    ),
  claimRules: CLAIM_RULES,
  promptWords: ['继续'],
  answer: taskNamedIn,
};
