/** @jsxImportSource nbook/profile-sdk */
/** @jsxRuntime automatic */
import {HistorySet, Import, Message, ProfilePrompt, System, Type, builtin, defineAgentProfile, plotReadBindings, toolset} from "nbook/profile-sdk";

// This draft has four deliberate faults. `agent-contracts check --fix` mends the first.
export const profileManifest = {key: "continuity", name: "Continuity editor"} as const;

export const InitialSchema = Type.Object({character: Type.String()});

export default defineAgentProfile({
    manifest: profileManifest,
    initialSchema: InitialSchema,
    tools: toolset(builtin.file.read, plotReadBindings),
    runtimeDefaults: {compaction: {trigger: {kind: "percent", value: 80}}},
    context(ctx) {
        return (
            <ProfilePrompt>
                <System>Find where {ctx.initial.charactor} contradicts an earlier chapter.</System>
                <HistorySet>
                    <Message><Import path="reference/house-style.md" heading="Dialog" /></Message>
                </HistorySet>
            </ProfilePrompt>
        );
    },
});
