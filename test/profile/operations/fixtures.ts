export const USER = 'workspace/.nbook/agent/profiles';
export const SYSTEM = 'assets/workspace/.nbook/agent/profiles/builtin';

export function profile(key: string, prompt = 'Be brief.') {
  return `/** @jsxImportSource nbook/profile-sdk */
import {ProfilePrompt, System, Type, builtin, defineAgentProfile, toolset} from "nbook/profile-sdk";

export const profileManifest = {key: "${key}", name: "The ${key}"} as const;
export const InitialSchema = Type.Object({});

export default defineAgentProfile({
    manifest: profileManifest,
    initialSchema: InitialSchema,
    tools: toolset(builtin.file.read),
    context: () => <ProfilePrompt><System>${prompt}</System></ProfilePrompt>,
});
`;
}

/** A builtin with its override, a builtin without one, and a profile of the user's own. */
export const INSTALLATION = {
  [`${SYSTEM}/researcher.profile.tsx`]: profile('researcher'),
  [`${SYSTEM}/director.profile.tsx`]: profile('director'),
  [`${USER}/researcher.profile.tsx`]: profile('researcher', 'Search harder.'),
  [`${USER}/critic.profile.tsx`]: profile('critic'),
};
