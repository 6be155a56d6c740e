/** A generator that can be started anew for each input, so that one failure can be replayed alone. */
export class Dice {
  constructor(private state: number) {}

  /** mulberry32. */
  below(limit: number) {
    let mixed = (this.state = (this.state + 0x6d2b79f5) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 15), mixed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * limit);
  }

  pick<T>(items: readonly T[]) {
    return items[this.below(items.length)];
  }
}

const PIECES = [
  ...'{}[]()<>"\'`,:;|\\/#*-=.$@ \t\n：，（）【】「」→😀𠮷\u3000\u2028',
  ...['\r\n', '\n\n', '\n```\n', '\n---\n', '<!--', '-->', '/*', '//', '${', '...', '</', '/>'],
  ...['0', '-1', '1e999', '99999999999999999999', 'null', 'true', '""', '[]', '{}', '__proto__', 'constructor'],
];

/** Tokens never split a character, as no editor would. */
const tokensOf = (text: string) => text.match(/\w+|[^]/gu) ?? [];
const linesOf = (text: string) => text.split(/(?<=\n)/);

/** Changes a text as a person or an agent might, on the way to something else. `donor` lends lines and words. */
export function mutate(dice: Dice, text: string, donor: string) {
  const split = dice.pick([tokensOf, tokensOf, linesOf]);
  const parts = split(text);
  const at = dice.below(parts.length);
  const words = tokensOf(donor).filter((token) => /\w/.test(token));
  const word = parts.findIndex((part, index) => index >= at && /\w/.test(part));
  dice.pick([
    () => parts.splice(at, 1 + dice.below(3)),
    () => parts.splice(at, dice.below(2), dice.pick(PIECES)),
    () => parts.splice(at, dice.below(2), dice.pick(split(donor)) ?? ''),
    () => parts.splice(at, 0, ...parts.slice(at, at + 1 + dice.below(6))),
    () => parts.splice(dice.below(parts.length), 0, ...parts.splice(at, 1)),
    () =>
      parts.splice(word, 1, dice.pick([dice.pick(words) ?? '', parts[word]?.toUpperCase() ?? '', dice.pick(PIECES)])),
    () => parts.splice(dice.below(3) === 0 ? at : -1),
  ])();
  return parts.join('');
}
