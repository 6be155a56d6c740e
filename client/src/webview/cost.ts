/** What the prompt costs: the total, a bar of its messages, and the parts that cost most. */
import type { ProfileLeaf, ProfilePreview } from '../../../server/src/protocol';
import { button, foldable, h, type Child } from './dom';
import { count, say, sayText, send, sourceLink, tokens } from './page';
import { partId, sectionsOf } from './sections';

function shareOf(value: number, preview: ProfilePreview): string {
  const percent = Math.round((100 * value) / Math.max(1, preview.tokens));
  return percent === 0 && value > 0 ? '<1%' : `${percent}%`;
}

function leftOut({ turn, earlierHistoryTokens }: ProfilePreview): Child {
  const history = tokens(earlierHistoryTokens);
  const text = say(
    `Left out of the total: the history (${history}, written in turn 1) and the earlier turns. The model gets those too.`,
    `合计不含历史（${history}，已在第 1 轮写入）和之前各轮的消息，模型同样会收到它们。`,
  );
  return turn > 1 && h('p', { class: 'muted earlier' }, text);
}

function dearest(preview: ProfilePreview): Child {
  const row = (leaf: ProfileLeaf, index: number): Child =>
    h(
      'li',
      { class: `in-${leaf.section ?? 'input'}` },
      h('span', { class: 'swatch' }),
      h(
        'span',
        { class: 'name', title: leaf.label ?? undefined },
        h('code', {}, leaf.node),
        h('span', { class: 'muted' }, leaf.label),
      ),
      h('span', { class: 'amount' }, count(leaf.tokens)),
      h('span', { class: 'amount muted' }, shareOf(leaf.tokens, preview)),
      sourceLink(`dearest-${index}`, leaf, preview.file),
    );
  return (
    preview.dearest.length > 0 &&
    foldable(
      'dearest',
      { class: 'dearest', open: true },
      say('What costs most', '占用最多的内容'),
      h('ol', { class: 'nodes' }, preview.dearest.map(row)),
    )
  );
}

/** Draws the token total, and a bar with a segment for each message. `showPart` scrolls to a clicked message. */
export function tokenMeter(preview: ProfilePreview, showPart: (id: string) => void): Child {
  const sections = sectionsOf(preview);
  const isExact = preview.tokenizer !== 'estimate';
  const share = (value: number): string => shareOf(value, preview);
  const segments = sections.flatMap((section) =>
    section.parts.map((part, index) => {
      const title = `${sayText(section.title)} · ${tokens(part.tokens)} · ${share(part.tokens)}\n${part.label ?? part.text.slice(0, 80)}`;
      // The segments are no tab stops, because keyboard users have the legend and the prompt itself.
      const segment = button({ class: `in-${section.id}`, title, tabindex: -1 }, () =>
        showPart(partId(section, index)),
      );
      segment.style.flexGrow = String(part.tokens);
      return segment;
    }),
  );
  const legend = sections.map((section) =>
    button(
      { id: `legend-${section.id}`, class: `in-${section.id}`, disabled: section.parts.length === 0 },
      () => showPart(partId(section, 0)),
      h('span', { class: 'swatch' }),
      sayText(section.title),
      h('b', {}, count(section.tokens)),
      section.tokens > 0 && h('span', { class: 'muted' }, share(section.tokens)),
    ),
  );
  const hostOnly = preview.placeholders.map(({ name }) => name);
  return h(
    'div',
    { class: 'meter' },
    h(
      'div',
      { class: 'total' },
      h('span', { class: 'figure' }, isExact ? '' : '≈ ', count(preview.tokens)),
      say('tokens', 'token'),
      button(
        {
          id: 'tokenizer',
          class: 'link',
          title: isExact
            ? say('Estimate instead', '改用估算')
            : say('Count exactly, with the o200k tokenizer', '改用 o200k 分词器精确计数'),
        },
        () => send({ kind: 'toggleTokenizer' }),
        isExact ? say('counted with o200k', 'o200k 精确计数') : say('estimated', '估算值'),
      ),
      preview.hostOnlyLeftOut &&
        h(
          'span',
          { class: 'muted left-out', title: hostOnly.join('\n') },
          say(
            `without ${hostOnly.length} host-only ${hostOnly.length === 1 ? 'part' : 'parts'}`,
            `不含 ${hostOnly.length} 处由宿主生成的内容`,
          ),
        ),
    ),
    h('div', { class: 'bar', 'aria-hidden': 'true' }, segments),
    h('div', { class: 'legend' }, legend),
    leftOut(preview),
    dearest(preview),
  );
}
