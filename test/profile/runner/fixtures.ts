import { workspace, type Fixture } from '../../support/workspace';

export const USER_ROOT = 'workspace/.nbook/agent/profiles';
export const SYSTEM_ROOT = 'assets/workspace/.nbook/agent/profiles';
export const CRITIC = `${USER_ROOT}/critic.profile.tsx`;

const NAMES = `Type, defineAgentProfile, builtin, toolset, profileText, ProfilePrompt, System, HistorySet, ModelContext,
  AppendingSet, Message, AIMessage, ToolCall, ToolResult, Reminder, Watch, If, Import, SystemReminder, SkillCatalog,
  AgentCatalog, ActivatedSkills, ModeReminder, ModeSlot, TaskReminder, WorkspaceFocusReminder, FileChangeNotice`;

export interface Parts {
  /** Line 2. */
  top?: string;
  /** Line 5, where they replace the members of line 4. */
  members?: string;
  /** Line 7, in `context`. */
  body?: string;
  /** From line 8, in `<ProfilePrompt>`. */
  prompt?: string;
  key?: string;
}

export function profile({ top = '', members = '', body = '', prompt = '', key = 'critic' }: Parts = {}) {
  return `import {${NAMES.replaceAll('\n', '')}} from "nbook/profile-sdk";
${top}
export default defineAgentProfile({
  ...{manifest: {key: "${key}", name: "Critic"}, initialSchema: Type.Object({}), tools: toolset(builtin.file.read),
  ${members}},
  async context(ctx) {
    ${body}
    return <ProfilePrompt>${prompt}</ProfilePrompt>;
  },
});
`;
}

/** A workspace with the profile `critic`. */
export function critic(parts: Parts, others: Fixture = {}) {
  const space = workspace({ [CRITIC]: profile(parts), ...others });
  const preview = (...args: string[]) => space.json('profile', 'preview', 'critic', ...args);
  return {
    ...space,
    preview,
    /** The text of each message. */
    texts: async (...args: string[]) => (await preview(...args)).messages.map(({ text }) => text),
  };
}

/** What an expression gives inside `context`. */
export async function evaluated(expression: string, parts: Parts = {}, others: Fixture = {}, ...args: string[]) {
  const result = await critic({ ...parts, prompt: `<System>{JSON.stringify(${expression})}</System>` }, others).preview(
    ...args,
  );
  return result.error ?? JSON.parse(result.systemPrompt);
}
