import type { ProfileMessage, ProfilePreview, ProfileText } from '../../../../server/src/protocol';
import { foldable, h, type Child } from '../dom';
import { count, reveal, say, sayText, sourceLink, tokens } from '../page';
import { messageText } from '../promptText';
import { partId, sectionsOf, SENT_EARLIER } from '../sections';

/** A placeholder, a heading, or a tag or fence on a line of its own. */
const LANDMARK = /(\[host-only: [^\]\n]{1,300}\]|^#{1,6} .*|^[ \t]*<\/?[\w-]+[^<>\n]*>$|^```.*)/m;

/** Shows the text unchanged, with each match of `LANDMARK` coloured. */
function decorated(text: string): Child {
  return text.split(LANDMARK).map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (!piece.startsWith('[')) return h('span', { class: piece.startsWith('#') ? 'heading' : 'markup' }, piece);
    const title = say('NeuroBook writes this text when the agent runs.', '这段文本由 NeuroBook 在运行时生成。');
    return h('mark', { title }, piece);
  });
}

function card(id: string, part: ProfileText | ProfileMessage, ownFile: string): Child {
  const message = 'role' in part ? part : undefined;
  const text = h('pre', { class: 'text' }, decorated(message ? messageText(message) : part.text));
  // A drag selects text to copy, and a plain click shows the source.
  text.addEventListener('click', () => getSelection()?.isCollapsed !== false && reveal(part, true));
  return h(
    'article',
    { id, class: 'card', tabindex: -1 },
    h(
      'header',
      { class: 'row' },
      part.label !== undefined && h('code', { class: 'label', title: part.label }, part.label),
      h('span', { class: 'role' }, message?.role ?? 'system'),
      message?.toolName !== undefined && h('code', { class: 'muted' }, `${message.toolName} #${message.toolCallId}`),
      message?.isError && h('span', { class: 'chip bad' }, say('error', '出错')),
      h('span', { class: 'muted end' }, tokens(part.tokens)),
      sourceLink(`${id}-source`, part, ownFile),
    ),
    text,
  );
}

export function promptTab(preview: ProfilePreview): Child {
  const { userInput } = preview;
  const sections = sectionsOf(preview).map((section) => {
    const isSpent = section.id === 'history' && preview.turn > 1;
    const emptiness = isSpent ? sayText(SENT_EARLIER) : say('nothing in this turn', '本轮没有内容');
    const title = h('h2', {}, sayText(section.title));
    const attributes = { class: `section in-${section.id}`, open: true };
    if (section.parts.length === 0) return vacant(attributes.class, title, emptiness);
    return foldable(
      `section-${section.id}`,
      attributes,
      [title, h('span', { class: 'muted' }, sayText(section.note)), h('b', { class: 'end' }, count(section.tokens))],
      section.parts.map((part, index) => card(partId(section, index), part, preview.file)),
    );
  });
  return [
    preview.notes.map(({ message }) => h('p', { class: 'notice' }, message)),
    sections,
    vacant('section in-input', h('h2', {}, say("User's input", '用户输入')), say('comes last', '排在最后')),
    userInput && h('article', { class: 'card in-input' }, h('pre', { class: 'text' }, userInput)),
  ];
}

function vacant(className: string, title: Child, note: string): Child {
  return h('div', { class: `${className} vacant` }, h('span', { class: 'swatch' }), title, h('span', {}, note));
}
