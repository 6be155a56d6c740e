/** Our block in a host's instruction file. */
import type { AgentSupport } from '../core/agentSupport';
import { localize, t, type Language } from '../core/language';
import type { Span } from '../core/text/textFile';
import { settingsInvalid } from './invalid';
import { withoutParagraph, withParagraph } from './paragraphs';

const START = '<!-- agent-contracts:start -->';
const END = '<!-- agent-contracts:end -->';
const MARKER_LINE = /^[ \t]*<!-- agent-contracts:(start|end) -->[ \t]*$/gm;
const FENCED = /^ {0,3}(`{3,}|~{3,}).*\n[^]*?^ {0,3}\1/gm;

export function instructionBlock(families: readonly AgentSupport[], program: string, language: Language): string {
  const lead = t(
    `Hooks tell you when a change of yours breaks a file that steers agents. Mend what they report. \`${program} check\` lists the findings, \`--fix\` applies the safe fixes, and \`${program} explain RULE\` explains a rule.`,
    `你的改动若破坏了指挥 Agent 的文件，hook 会告诉你，请及时修复。\`${program} check\` 列出问题，加 \`--fix\` 应用安全修复；\`${program} explain RULE\` 解释规则。`,
  );
  const advice = families.map((family) => `- ${localize(family.advice(program), language)}`);
  return [
    START,
    '## Agent Contracts',
    '',
    localize(lead, language),
    ...(advice.length > 0 ? ['', ...advice] : []),
    END,
  ].join('\n');
}

/** Markers in a fenced example are the user's text. With any but one pair, we could not tell ours from theirs. */
function blockIn(name: string, text: string): Span | undefined {
  const prose = text.replace(FENCED, (fenced) => fenced.replace(/./g, ' '));
  const [start, end, third] = prose.matchAll(MARKER_LINE);
  if (!start) return undefined;
  if (start[1] === 'start' && end?.[1] === 'end' && !third)
    return { start: start.index, end: end.index + end[0].length };
  const line = text.slice(0, (third ?? start).index).split('\n').length;
  throw settingsInvalid(
    name,
    line,
    t(`it must hold ${START} once, and then ${END} once`, `其中应先有一个 ${START}，再有一个 ${END}`),
  );
}

export function withBlock(name: string, text: string, block: string): string {
  const span = blockIn(name, text);
  return span ? text.slice(0, span.start) + block + text.slice(span.end) : withParagraph(text, block);
}

export function withoutBlock(name: string, text: string): string {
  const span = blockIn(name, text);
  return span ? withoutParagraph(text, span) : text;
}

export function holdsOnlyBlock(text: string): boolean {
  const trimmed = text.trim();
  return trimmed.startsWith(START) && trimmed.endsWith(END);
}
