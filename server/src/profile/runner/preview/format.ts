/** The plain output of a preview: a heading for each section and message, then the tools and what to know. */
import { compose, listOf, t, type Text } from '../../../core/language';
import type { ProfileCost, ProfileExcerpt, ProfileMessage, ProfileMessageSection, ProfilePreview } from '../api';
import { placeText } from '../failure';
import { callLines } from './parts';

type Line = Text | string;

const SYSTEM_TITLE = t('System prompt', '系统提示词');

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

function messageLines(message: ProfileMessage, profileFile: string): Line[] {
  const { role, label = '', file, line, tokens, text, toolName, toolCallId, isError } = message;
  const place = file !== profileFile ? placeText(file, line) : line === null ? '' : t(`line ${line}`, `第 ${line} 行`);
  const answers = toolName === undefined ? '' : `${toolName} (${toolCallId})`;
  return [
    heading('--', label, role, answers, isError ? t('error', '错误') : '', place, tokensText(tokens)),
    ...(text ? [text] : []),
    ...callLines(message),
    '',
  ];
}

function labelled(label: Text, items: readonly Line[]): Line[] {
  if (items.length === 0) return [];
  return [compose((say) => say(label) + say(listOf(items.map(say))))];
}

function totalText({ tokens, tokenizer, hostOnlyLeftOut }: ProfileCost): Text {
  const how = tokenizer === 'o200k' ? t('counted with o200k', '按 o200k 计数') : t('an estimate', '估算');
  const rest = hostOnlyLeftOut
    ? t("; the host's text for the host-only parts is left out", '；不含仅宿主可提供部分的实际文本')
    : t('', '');
  return t(
    `Total: ${tokensText(tokens).en} (${how.en}${rest.en})`,
    `合计：${tokensText(tokens).zh}（${how.zh}${rest.zh}）`,
  );
}

function totalLines(cost: ProfileCost): Line[] {
  if (cost.turn === 1) return [totalText(cost)];
  const { en, zh } = tokensText(cost.earlierHistoryTokens);
  return [
    totalText(cost),
    t(
      `Left out of the total: the history (${en}, written in turn 1) and the earlier turns. The model gets those too.`,
      `合计不含历史（${zh}，已在第 1 轮写入）和之前各轮的消息，模型同样会收到它们。`,
    ),
  ];
}

function noteLines({ notes, shadowedBy }: ProfileCost): Line[] {
  const lines = notes.map(({ code, message }) => t(`Note: ${message} [${code}]`, `提示：${message} [${code}]`));
  if (shadowedBy === null) return lines;
  return [
    t(`Not in effect: ${shadowedBy} replaces this builtin.`, `未生效：此内置 Profile 已被 ${shadowedBy} 取代。`),
    ...lines,
  ];
}

function titleOf({ key, name, file, turn, project }: ProfileCost): Text {
  const inProject = project === null ? t('', '') : t(` · project ${project}`, ` · 项目 ${project}`);
  return t(
    `${name} (${key}) · ${file} · turn ${turn}${inProject.en}`,
    `${name}（${key}）· ${file} · 第 ${turn} 轮${inProject.zh}`,
  );
}

/** The lines of `--summary`: each section's tokens and the largest parts, with none of the prompt's text. */
export function costLines(cost: ProfileCost): Line[] {
  const { sections, dearest, tokens: total } = cost;
  const row = (tokens: number, what: Line): Text => {
    const share = `${Math.round((100 * tokens) / Math.max(1, total))}%`;
    return compose((say) => `${String(tokens).padStart(7)} ${share.padStart(4)}  ${say(what)}`);
  };
  return [
    titleOf(cost),
    '',
    t('Tokens by section', '各部分的 token'),
    row(sections.system.tokens, SYSTEM_TITLE),
    ...SECTIONS.map(([section, title]) => row(sections[section].tokens, title)),
    '',
    t('What costs most', '占用最多的内容'),
    ...dearest.map(({ node, label, tokens, file, line }) => {
      const place = file === cost.file && line !== null ? t(`line ${line}`, `第 ${line} 行`) : placeText(file, line);
      return row(
        tokens,
        compose((say) => `${label === null ? node : `${node} ${label}`} · ${say(place)}`),
      );
    }),
    '',
    ...noteLines(cost),
    ...totalLines(cost),
  ];
}

function detailLines(preview: ProfilePreview): Line[] {
  const { initial, payload, tools, skills, runtime, runtimeLayers, home, placeholders } = preview;
  // The inputs are shown because they may be samples, which the reader could not know otherwise.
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
    ...noteLines(preview),
    ...totalLines(preview),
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
    ...totalLines(preview),
  ];
}

export function sectionLines(preview: ProfilePreview, section: ProfileExcerpt['section']): Line[] {
  if (section === 'system') return preview.systemPrompt ? [preview.systemPrompt] : [];
  if (section === 'details') return detailLines(preview);
  return preview.messages
    .filter((message) => message.section === section)
    .flatMap((message) => messageLines(message, preview.file));
}

export function previewLines(preview: ProfilePreview): Line[] {
  if (preview.comparison) return comparisonLines(preview, preview.comparison);
  const { sections } = preview;
  return [
    titleOf(preview),
    '',
    heading('==', SYSTEM_TITLE, tokensText(sections.system.tokens)),
    ...sectionLines(preview, 'system'),
    '',
    ...SECTIONS.flatMap(([section, title]) => {
      const lines = sectionLines(preview, section);
      return [heading('==', title, tokensText(sections[section].tokens)), ...(lines.length > 0 ? lines : [''])];
    }),
    ...detailLines(preview),
  ];
}
