/** @jsxImportSource nbook/profile-sdk */
/** @jsxRuntime automatic */
import {
    AppendingSet,
    FileChangeNotice,
    HistorySet,
    If,
    Import,
    Message,
    ModelContext,
    ProfilePrompt,
    Reminder,
    SkillCatalog,
    System,
    Type,
    builtin,
    defineAgentProfile,
    defineLowCodeForm,
    plotReadBindings,
    profileText,
    toolset,
    type Static,
} from "nbook/profile-sdk";

export const profileManifest = {
    key: "critic",
    name: "审稿人 Critic",
    description: "Reviews one chapter against the house style, and changes nothing.",
} as const;

export const InitialSchema = Type.Object({
    chapter: Type.String({description: "The chapter's path in the project.", examples: ["manuscript/03-灯塔.md"]}),
});

export const PayloadSchema = Type.Object({
    focus: Type.Optional(Type.String({description: "What this review should look at first."})),
});

export const OutputSchema = Type.Object({
    verdict: Type.Union([Type.Literal("ready"), Type.Literal("revise")]),
    notes: Type.Array(Type.Object({quote: Type.String(), advice: Type.String()})),
});

export const SettingsSchema = Type.Object({
    tone: Type.Union([Type.Literal("gentle"), Type.Literal("blunt")]),
    maxNotes: Type.Integer({minimum: 1}),
});

export type Initial = Static<typeof InitialSchema>;
export type Payload = Static<typeof PayloadSchema>;
export type Output = Static<typeof OutputSchema>;
export type Settings = Static<typeof SettingsSchema>;

export const CriticSettingsForm = defineLowCodeForm({
    schema: SettingsSchema,
    defaults: {tone: "gentle", maxNotes: 5},
    fields: [
        {
            path: "tone",
            component: "radio",
            label: "Tone",
            options: [
                {value: "gentle", label: "Gentle"},
                {value: "blunt", label: "Blunt"},
            ],
        },
        {path: "maxNotes", component: "number", label: "Most notes in a review", min: 1, integer: true},
    ],
});

export default defineAgentProfile({
    manifest: profileManifest,
    initialSchema: InitialSchema,
    payloadSchema: PayloadSchema,
    outputSchema: OutputSchema,
    settingsForm: CriticSettingsForm,
    tools: toolset(builtin.file.read, ...plotReadBindings, builtin.result.main()),
    skills: {include: ["pacing"]},
    runtimeDefaults: {
        compaction: {trigger: {kind: "percent", value: 0.8}},
        fileChangeNotice: {diffMaxChars: 1024},
    },
    context(ctx) {
        const focus = ctx.invocation?.payload?.focus;
        return (
            <ProfilePrompt>
                <System>
                    {profileText`
                        # Role

                        You review one chapter of a novel. You never edit it.

                        - Quote the sentence that each note is about.
                        - Tone: ${ctx.settings.tone}
                        - Most notes: ${ctx.settings.maxNotes}
                    `}
                </System>
                <HistorySet>
                    <Message><Import path="reference/house-style.md" heading="Voice" /></Message>
                    <Message><SkillCatalog /></Message>
                </HistorySet>
                <ModelContext>
                    <Message>Review {ctx.initial.chapter}.</Message>
                    <If condition={Boolean(focus)}>
                        <Message>Look first at: {focus}</Message>
                    </If>
                </ModelContext>
                <AppendingSet>
                    <FileChangeNotice mode="minimal" />
                    <Reminder id="report" repeatEveryTurns={3}>
                        <Message>End the review with report_result.</Message>
                    </Reminder>
                </AppendingSet>
            </ProfilePrompt>
        );
    },
});
