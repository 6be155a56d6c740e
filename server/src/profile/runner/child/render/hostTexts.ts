/** The text nodes whose content comes from the installation. */
import { t } from '../../../../core/language';
import type { HostTextProps, ProfileImportProps } from '../../../sdk/types/nodes';
import { NODES } from '../../../upstream/nodes';
import { importText } from '../../importText';
import { ask } from '../channel';
import { placeholder } from '../placeholders';
import { fail } from './faults';
import type { Renderer, Turn } from './visit';

/** Renders a node's `text` prop, else a placeholder with a line per item, or nothing if `itemsOf` gives undefined. */
function hostText(itemsOf: (turn: Turn) => readonly string[] | undefined): Renderer {
  return async ({ kind, props, site, turn, addText }) => {
    const own = 'text' in NODES[kind].props ? ((props as HostTextProps).text ?? undefined) : undefined;
    if (own !== undefined) return addText(String((typeof own === 'function' ? await own(turn.ctx) : own) ?? ''));
    const lines = itemsOf(turn)?.map((item) => `- ${item}`);
    if (lines) addText([placeholder(kind, site), ...lines].join('\n'));
  };
}

function mentionedSkills({ ctx }: Turn): string[] | undefined {
  const words = ctx.invocation?.message?.match(/(?<=\$)[^\s$]+/g);
  return words ? [...new Set(words)] : undefined;
}

const Import: Renderer = ({ props, site, turn, addText }) => {
  const { heading, maxBytes, required, path: written } = props as unknown as ProfileImportProps;
  const found = ask('imported', written, heading);
  const { path } = found;
  if ('text' in found) return addText(importText(path, found.text, maxBytes));
  // If the whole folder is missing, the profile is away from its installation, and the file may well exist there.
  if (found.missing === 'base') return addText(placeholder(`Import ${path}`, site));
  if (found.missing === 'heading') {
    if (required !== false) fail(`${path} has no heading "${heading}".`, `${path} 中没有标题“${heading}”。`);
    return;
  }
  if (required === true) fail(`The required file ${path} does not exist.`, `必需的文件 ${path} 不存在。`);
  const text = t(`${path} does not exist, so its Import gives nothing.`, `${path} 不存在，对应的 Import 没有内容。`);
  turn.notes.push({ code: 'import-missing', text });
};

export const HOST_TEXTS = {
  Import,
  SkillCatalog: hostText(({ ctx, includedSkills }) =>
    includedSkills?.length === 0 ? undefined : ctx.skills.map(({ key }) => key),
  ),
  AgentCatalog: hostText(({ ctx }) =>
    ctx.catalog.profiles.flatMap(({ key, creationMode }) => (creationMode === 'public' ? [key] : [])),
  ),
  WorkflowCatalog: hostText(() => []),
  SqlSchemaSummary: hostText(() => []),
  ActivatedSkills: hostText(mentionedSkills),
  MentionedSkillsReminder: hostText(mentionedSkills),
  LinkedAgentsSummary: () => 'new-session',
} satisfies Record<string, Renderer>;
