/** The plain output of a preview: a heading for each section and message, then the tools and what to know. */
import { compose, listOf, t, type Text } from '../../../core/language';
import type { ProfileMessage, ProfileMessageSection, ProfilePreview } from '../api';
import { placeText } from '../failure';

type Line = Text | string;

const SECTIONS: readonly [ProfileMessageSection, Text][] = [
  ['history', t('History', '历史')],
  ['modelContext', t('Model context, not stored', '模型上下文（不写入会话）')],
  ['appending', t('Appending', '本轮追加')],
];

function tokensText(tokens: number): Text {
  return t(`${tokens} ${tokens === 1 ? 'token' : 'tokens'}`, `${tokens} token`);
}

function heading(rule: string, ...parts: Line[]): Text {
  return compose((say) => `${rule} ${parts.map(say).filter(Boolean).join(' · ')} ${rule}`);
}

export function callLines({ toolCalls = [] }: ProfileMessage): string[] {
  return toolCalls.map(({ id, name, args }) => `→ ${name}(${JSON.stringify(args)}) (${id})`);
}

function messageLines(message: ProfileMessage, profileFile: string): Line[] {
  const { role, file, line, tokens, text, toolName, toolCallId, isError } = message;
  const place = file !== profileFile ? placeText(file, line) : line === null ? '' : t(`line ${line}`, `第 ${line} 行`);
  const answers = toolName === undefined ? '' : `${toolName} (${toolCallId})`;
  return [
    heading('--', role, answers, isError ? t('error', '错误') : '', place, tokensText(tokens)),
    ...(text ? [text] : []),
    ...callLines(message),
    '',
  ];
}

function labelled(label: Text, items: readonly Line[]): Line[] {
  if (items.length === 0) return [];
  return [compose((say) => say(label) + say(listOf(items.map(say))))];
}

function totalText({ tokens, tokenizer, hostOnlyLeftOut }: ProfilePreview): Text {
  const how = tokenizer === 'o200k' ? t('counted with o200k', '按 o200k 计数') : t('an estimate', '估算');
  const rest = hostOnlyLeftOut
    ? t("; the host's text for the host-only parts is left out", '；不含仅宿主可提供部分的实际文本')
    : t('', '');
  return t(
    `Total: ${tokensText(tokens).en} (${how.en}${rest.en})`,
    `合计：${tokensText(tokens).zh}（${how.zh}${rest.zh}）`,
  );
}

function summaryLines(preview: ProfilePreview): Line[] {
  const { initial, payload, tools, skills, runtime, runtimeLayers, home, placeholders, notes } = preview;
  // Samples are made up, and the reader cannot know them otherwise.
  const inputs = Object.entries({ initial, payload }).flatMap(([name, value]) => {
    const json = JSON.stringify(value);
    return json === 'null' || json === '{}' ? [] : `${name} = ${json}`;
  });
  const policy = Object.entries(runtime).flatMap(([group, fields]) =>
    Object.entries(fields).flatMap(([name, value]) => {
      const layer = runtimeLayers[`${group}.${name}`];
      return layer === 'default' ? [] : `${group}.${name} = ${JSON.stringify(value)} (${layer})`;
    }),
  );
  return [
    ...labelled(t('Input: ', '输入：'), inputs),
    ...labelled(
      t('Tools: ', '工具：'),
      tools.map(({ key, executable }) => (executable ? key : t(`${key} (not executable)`, `${key}（不可执行）`))),
    ),
    ...labelled(t('Skills: ', 'Skill：'), skills),
    ...labelled(t('Policy: ', '策略：'), policy),
    ...labelled(
      t('Home, as a dry run: ', 'Home（试运行）：'),
      home.map(({ scope, action, written: { length } }) =>
        t(`${scope} ${action} (${length} written)`, `${scope} ${action}（写入 ${length} 个文件）`),
      ),
    ),
    ...labelled(
      t('Host-only: ', '仅宿主可提供：'),
      placeholders.map(({ name }) => name),
    ),
    ...notes.map(({ code, message }) => t(`Note: ${message} [${code}]`, `提示：${message} [${code}]`)),
    totalText(preview),
  ];
}

function comparisonLines(
  preview: ProfilePreview,
  { file, tokens, diff }: NonNullable<ProfilePreview['comparison']>,
): Line[] {
  const { en, zh } = tokensText(tokens);
  return [
    diff || t(`The prompt and the tools are those of ${file}`, `提示词和工具与 ${file} 相同`),
    '',
    t(`System version: ${en}`, `系统版本：${zh}`),
    totalText(preview),
  ];
}

export function previewLines(preview: ProfilePreview): Line[] {
  if (preview.comparison) return comparisonLines(preview, preview.comparison);
  const { key, name, file, turn, project, systemPrompt, sections, messages } = preview;
  const inProject = project === null ? t('', '') : t(` · project ${project}`, ` · 项目 ${project}`);
  return [
    t(
      `${name} (${key}) · ${file} · turn ${turn}${inProject.en}`,
      `${name}（${key}）· ${file} · 第 ${turn} 轮${inProject.zh}`,
    ),
    '',
    heading('==', t('System prompt', '系统提示词'), tokensText(sections.system.tokens)),
    ...(systemPrompt ? [systemPrompt] : []),
    '',
    ...SECTIONS.flatMap(([section, title]) => {
      const lines = messages
        .filter((message) => message.section === section)
        .flatMap((message) => messageLines(message, file));
      return [heading('==', title, tokensText(sections[section].tokens)), ...(lines.length > 0 ? lines : [''])];
    }),
    ...summaryLines(preview),
  ];
}
