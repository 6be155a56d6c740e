import {
  t,
  type ProfileNode,
  type ProfilePreview,
  type ProfileSkipReason,
  type Text,
} from '../../../../server/src/protocol';
import { h, type Child } from '../dom';
import { count, say, sayText, sourceLink } from '../page';
import { SENT_EARLIER } from '../sections';

const SKIPPED: Readonly<Record<ProfileSkipReason, Text>> = {
  condition: t('condition is false', '条件不成立'),
  empty: t('empty', '内容为空'),
  unchanged: t('nothing changed', '没有变化'),
  dropped: t('dropped by the host', '被宿主丢弃'),
  'new-session': t('nothing in a new session', '新会话中没有内容'),
};

/** Deeper nodes share the last indent, so that they stay in view. */
const MAX_INDENT = 12;

/** The tab that lists every node that the render reached, with its tokens or the reason why it gave no text. */
export function nodesTab({ nodes, tokens, file }: ProfilePreview): Child {
  if (nodes.length === 0) {
    return h(
      'p',
      { class: 'blank' },
      say(
        'This profile returns a plan from prepare, so it has no nodes.',
        '此 Profile 通过 prepare 返回计划，没有节点。',
      ),
    );
  }
  const row = (node: ProfileNode, index: number): Child => {
    const name = h('span', { class: 'name' }, h('code', {}, node.node), h('span', { class: 'muted' }, node.label));
    name.style.paddingLeft = `${Math.min(node.depth, MAX_INDENT) * 14}px`;
    const isSpent = node.section === 'history' && node.skipped === 'unchanged';
    const fill = h('span');
    fill.style.width = `${Math.min(100, (100 * node.tokens) / Math.max(1, tokens))}%`;
    return h(
      'li',
      { class: `in-${node.section ?? 'input'}${node.skipped ? ' skipped' : ''}`, 'aria-level': node.depth + 1 },
      name,
      node.skipped
        ? h('span', { class: 'reason' }, sayText(isSpent ? SENT_EARLIER : SKIPPED[node.skipped]))
        : [h('span', { class: 'gauge' }, fill), h('span', { class: 'amount' }, count(node.tokens))],
      sourceLink(`node-${index}`, node, file),
    );
  };
  return h('ul', { class: 'nodes' }, nodes.map(row));
}
