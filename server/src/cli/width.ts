import { eastAsianWidth } from 'get-east-asian-width';

const TAKES_NO_CELL = /[\p{Mn}\p{Me}\p{Cf}\p{Emoji_Modifier}]/u;
const JOINER = '\u200D';
const AS_EMOJI = '\uFE0F';

/** How many terminal cells a text takes. `Intl.Segmenter` would be exact, but it takes 15 ms to start. */
export function widthOf(text: string): number {
  let width = 0;
  let previous = '';
  let previousWidth = 0;
  for (const character of text) {
    if (character === AS_EMOJI && previousWidth === 1) width++;
    const isJoined = previous === JOINER || TAKES_NO_CELL.test(character);
    previousWidth = isJoined ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0);
    width += previousWidth;
    previous = character;
  }
  return width;
}

export function padToWidth(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}
