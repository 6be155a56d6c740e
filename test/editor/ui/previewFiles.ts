import { SYSTEM, USER } from '../../profile/operations/fixtures';

export const BUILTIN = `/** @jsxImportSource nbook/profile-sdk */
import {
    AppendingSet, HistorySet, Import, Message, ModelContext, ProfilePrompt, Reminder, System, Type,
    WorkspaceFocusReminder, builtin, defineAgentProfile, defineLowCodeForm, profileText, toolset,
} from "nbook/profile-sdk";

export const profileManifest = {key: "critic", name: "Chapter critic"} as const;
export const InitialSchema = Type.Object({
    chapter: Type.String({default: "manuscript/003.md", description: "The chapter to read."}),
    focus: Type.Optional(Type.Union([Type.Literal("pacing"), Type.Literal("dialogue")])),
});
export const PayloadSchema = Type.Object({questions: Type.Array(Type.String())});
export const OutputSchema = Type.Object({verdict: Type.String()});

export default defineAgentProfile({
    manifest: profileManifest,
    initialSchema: InitialSchema,
    payloadSchema: PayloadSchema,
    outputSchema: OutputSchema,
    tools: toolset(builtin.file.read, builtin.result.main()),
    runtimeDefaults: {compaction: {trigger: {kind: "percent", value: 0.8}}},
    settingsForm: defineLowCodeForm({
        schema: Type.Object({notes: Type.Integer()}),
        defaults: {notes: 5},
        fields: [{path: "notes", component: "number", label: "Notes per chapter"}],
    }),
    context: (ctx) => (
        <ProfilePrompt>
            <System>
                {profileText\`
                    # Role
                    You read one chapter and say what holds it back.
                    - Be **gentle**, and quote the line that you mean.
                \`}
            </System>
            <HistorySet>
                <Message><Import path="reference/style.md" /></Message>
            </HistorySet>
            <ModelContext>
                <Message>Read {ctx.initial.chapter}. Give {ctx.settings.notes} notes.</Message>
            </ModelContext>
            <AppendingSet>
                <WorkspaceFocusReminder />
                <Reminder id="voice" repeatEveryTurns={3}>
                    <Message>Keep the author's voice.</Message>
                </Reminder>
            </AppendingSet>
        </ProfilePrompt>
    ),
});
`;

export const OVERRIDE = `${USER}/critic.profile.tsx`;

export const PREVIEW_FILES = {
  [`${SYSTEM}/critic.profile.tsx`]: BUILTIN,
  [OVERRIDE]: BUILTIN.replace('gentle', 'blunt').replace('file.read,', 'file.read, builtin.file.edit,'),
  'reference/style.md': '# 文风\n短句为主，对话推动情节。\n',
  'workspace/.nbook/config.json': '{"agent": {"profileRuntimeDefaults": {"summarizer": {"enabled": true}}}}',
  'workspace/night-train/project.yaml': 'title: Night Train\n',
};
