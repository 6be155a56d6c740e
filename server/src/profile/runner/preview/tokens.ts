import type * as O200k from 'gpt-tokenizer/encoding/o200k_base';
import type { ProfileTokenizer } from '../api';

export type CountTokens = (text: string) => number;

/** Counts four ASCII characters, or any other one, as a token. The host's length ÷ 4 is far too low for Chinese. */
export function estimateTokens(text: string): number {
  let ascii = 0;
  let other = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.codePointAt(index) ?? 0;
    if (code < 0x80) ascii++;
    else other++;
    if (code > 0xffff) index++;
  }
  return Math.ceil(ascii / 4) + other;
}

function o200k(): CountTokens {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Megabytes of ranks, loaded on first use.
  const { countTokens } = require('gpt-tokenizer/encoding/o200k_base') as typeof O200k;
  // A prompt that quotes <|endoftext|> is plain text, and must not throw.
  return (text) => countTokens(text, { disallowedSpecial: new Set() });
}

/** A counter that caches its results, since a text is often counted twice: as a message and as its node. */
export function tokenCounter(tokenizer: ProfileTokenizer): CountTokens {
  const count = tokenizer === 'o200k' ? o200k() : estimateTokens;
  const counted = new Map<string, number>();
  return (text) => {
    const tokens = counted.get(text) ?? count(text);
    counted.set(text, tokens);
    return tokens;
  };
}
