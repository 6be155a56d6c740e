/** An entry, as hovers, tooltips and outlines show it. */
import { compose, t, type Text } from '../../core/language';
import { code, codeBlock, plain } from '../../core/markdown/escape';
import { shortened } from '../../core/text/shorten';
import type { Entry } from '../model/syntax/entry';
import { direction } from '../model/syntax/header';
import { VERDICT_SIGNS } from '../model/syntax/thread';
import { STATE_MEANINGS, statusText } from '../wording';

const MAX_LINES = 40;
const MAX_WIDTH = 200;

export function clipped(text: string): string {
  return shortened(text, MAX_WIDTH);
}

export function titleOf({ number, subject }: Entry): string {
  return `#${number} ${clipped(subject)}`.trimEnd();
}

/** Such as `CoS→Dev ✅`. */
export function routeOf(entry: Entry): string {
  return direction(entry) + (entry.verdict ? ` ${VERDICT_SIGNS[entry.verdict]}` : '');
}

/** An entry as Markdown: its title, its state and then its thread. */
export function threadOf(entry: Entry): Text {
  const stubs = new Set(entry.stubs);
  const lines = entry.textLines.slice(1).filter((line) => !stubs.has(line));
  const shown = [
    ...lines.slice(0, MAX_LINES).map(({ text }) => clipped(text)),
    ...(lines.length > MAX_LINES ? ['…'] : []),
  ];
  return compose((say) =>
    [
      `**${plain(titleOf(entry))}** ${code(entry.id)}`,
      `${entry.type} · ${plain(routeOf(entry))} · ${plain(say(statusText(entry)))}${say(t('. ', '。'))}${say(STATE_MEANINGS[entry.state])}`,
      ...(shown.length > 0 ? [codeBlock(shown.join('\n'))] : []),
    ].join('\n\n'),
  );
}
