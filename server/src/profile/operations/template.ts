/** The text of a new profile. */
import { localize, t, type Language } from '../../core/language';
import { DIRECTIVE } from '../../core/rules/suppressions';
import { PERSONAL_PATH, personalPath } from '../rules/text';
import { GENERATIONS, type Style } from '../upstream/generations';

export interface Blueprint {
  readonly key: string;
  readonly name: string;
  readonly description: string | undefined;
  readonly template: 'basic' | 'report';
  readonly style: Style;
}

const WORDS = {
  initial: t('The input when a session is created: ctx.initial.', '创建会话时的输入，即 ctx.initial。'),
  output: t('The data of report_result.', 'report_result 的 data。'),
  summary: t('What was done, in a few sentences.', '用几句话说明完成了什么。'),
  role: t('You help the author with their novel.', '你协助作者创作小说。'),
  read: t('Read the files that you need before you answer.', '回答之前，先阅读所需的文件。'),
  report: t(
    'When you are done, call report_result with a summary.',
    '完成后调用 report_result，并在 summary 中写明结果。',
  ),
};

/** Writes a string literal. It also escapes U+2028 and U+2029, which editors take for line breaks. */
function stringLiteral(text: string): string {
  return JSON.stringify(text).replace(/[\u2028\u2029]/g, (character) => `\\u${character.charCodeAt(0).toString(16)}`);
}

/** The lines of a manifest member. A value that looks like a personal path gets a comment that silences the rule. */
function manifestLines(member: string, value: string): string[] {
  const line = `    ${member}: ${stringLiteral(value)},`;
  return line.search(PERSONAL_PATH) === -1 ? [line] : [`    // ${DIRECTIVE}next-line ${personalPath.id}`, line];
}

/** The source of a new profile. The user's words stand only in string literals, so no name can break the file. */
export function profileSource({ key, name, description, template, style }: Blueprint, language: Language): string {
  const say = (word: keyof typeof WORDS): string => localize(WORDS[word], language);
  const reports = template === 'report';
  const manifest = Object.entries({ key, name, description }).flatMap(([member, value]) =>
    value === undefined ? [] : manifestLines(member, value),
  );
  const output = reports ? `{\n    summary: Type.String({description: ${stringLiteral(say('summary'))}}),\n}` : '{}';
  const prompt = [say('role'), say('read'), ...(reports ? [say('report')] : [])];
  return `/** @jsxImportSource ${GENERATIONS[style].jsxModule} */
/** @jsxRuntime automatic */
${GENERATIONS[style].starterImports}

export const profileManifest = {
${manifest.join('\n')}
} as const;

/** ${say('initial')} */
export const InitialSchema = Type.Object({});

/** ${say('output')} */
export const OutputSchema = Type.Object(${output});

export type Initial = Static<typeof InitialSchema>;
export type Output = Static<typeof OutputSchema>;

export default defineAgentProfile({
    manifest: profileManifest,
    initialSchema: InitialSchema,
    outputSchema: OutputSchema,
    tools: toolset(builtin.file.read${reports ? ', builtin.result.main()' : ''}),
    context() {
        return (
            <ProfilePrompt>
                <System>
                    {profileText\`
${prompt.map((line) => ' '.repeat(24) + line).join('\n')}
                    \`}
                </System>
            </ProfilePrompt>
        );
    },
});
`;
}
