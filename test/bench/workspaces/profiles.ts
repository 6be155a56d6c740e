import { bullets, sentence } from './prose';
import { times, type Sample } from './sample';

export const PROFILE_ROOT = 'workspace/.nbook/agent/profiles';
/** The sizes of NeuroBook's 14 builtins, in KB. */
const BUILTIN_SIZES = [35, 33, 28, 27, 18, 13, 13, 9, 8, 8, 8, 6, 4, 3];

function head(key: string, fields: number, parts: number, hasFault: boolean) {
  const each = (count: number, indent: number, line: (index: number) => string) =>
    times(count, line).join(`\n${' '.repeat(indent)}`);
  return `/** @jsxImportSource nbook/profile-sdk */
import {Type, type Static, builtin, defineAgentProfile, defineLowCodeForm, plotReadBindings, profileText, toolset} from "nbook/profile-sdk";
import {AppendingSet, FileChangeNotice, HistorySet, If, Message, ProfilePrompt, Reminder, SkillCatalog, System} from "nbook/profile-sdk";

export const profileManifest = {key: "${key}", name: "审稿 ${key}", description: "${sentence(fields)}"} as const;
export const InitialSchema = Type.Object({chapter: Type.String(), notes: Type.Optional(Type.Array(Type.String()))});
export const OutputSchema = Type.Object({score: Type.Number(), summary: Type.String()});
export const SettingsSchema = Type.Object({
    ${each(fields, 4, (index) => `rule${index}: Type.String(),`)}
}, {additionalProperties: false});
export type Initial = Static<typeof InitialSchema>;

export const SettingsForm = defineLowCodeForm({
    schema: SettingsSchema,
    defaults: {${times(fields, (index) => `rule${index}: "简洁"`).join(', ')}},
    fields: [
        ${each(fields, 8, (index) => `{path: "rule${index}", component: "textarea", label: "规则 ${index}", description: "${sentence(index)}", rows: 4},`)}
    ],
});

export default defineAgentProfile({
    manifest: profileManifest,
    initialSchema: InitialSchema,
    outputSchema: OutputSchema,
    settingsForm: SettingsForm,
    tools: toolset(builtin.file.read, builtin.web.search, ...plotReadBindings, builtin.result.main()),
    context(ctx) {
        return (
            <ProfilePrompt>
                <System>
                    ${each(parts, 20, (index) => `{part${index}(ctx.initial, ctx.settings.rule${index % fields})}`)}
                </System>
                <HistorySet>
                    <If condition={ctx.skills.length > 0}><Message><SkillCatalog /></Message></If>
                </HistorySet>
                <AppendingSet>
                    ${each(fields, 20, (index) => `<Reminder id="rule${index}" repeatEveryTurns={3}><Message>{ctx.settings.rule${index}}</Message></Reminder>`)}
                    <FileChangeNotice mode="minimal" />
                    <Message>请审阅 {ctx.initial.${hasFault ? 'chaptr' : 'chapter'}}</Message>
                </AppendingSet>
            </ProfilePrompt>
        );
    },
});
`;
}

function part(index: number) {
  return `
function part${index}(input: Initial, rule: string): string {
    const notes = (input.notes ?? []).filter((note) => note.trim() !== "").join("、");
    return profileText\`
        # 第 ${index + 1} 部分：\${input.chapter}
        规则：\${rule}
        备注：\${notes || "无"}

${bullets(index * 7, 16).replace(/^/gm, '        ')}
    \`;
}
`;
}

/** A profile of at least this size, with a little more syntax for each KB than the builtins have. */
export function profileSource(key: string, kilobytes: number, hasFault = false) {
  for (let parts = 1; ; parts++) {
    const text = head(key, Math.ceil(parts / 3), parts, hasFault) + times(parts, part).join('');
    if (Buffer.byteLength(text) >= kilobytes * 1000 - 800) return text;
  }
}

/** Profiles with the sizes of the builtins, the largest first. The last one reads a field that does not exist. */
export function profiles(count = BUILTIN_SIZES.length): Sample {
  const file = (index: number) => [
    `${PROFILE_ROOT}/critic${index}.profile.tsx`,
    profileSource(`critic${index}`, BUILTIN_SIZES[index % BUILTIN_SIZES.length], index === count - 1),
  ];
  return { files: Object.fromEntries(times(count, file)), checked: count, faults: ['profile/unknown-field'] };
}
