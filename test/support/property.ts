import fc from 'fast-check';

/** The same inputs on every run, unless `$SEED` asks for others. */
export const SEED = Number(process.env.SEED ?? 20261);

export function runs(numRuns: number) {
  return { seed: SEED, numRuns };
}

/** Texts that are strung together from these pieces. */
export function textOf(pieces: readonly string[], maxLength = 20) {
  return fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => parts.join(''));
}
