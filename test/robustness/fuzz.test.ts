/** `FUZZ_INPUTS=100000 npx vitest run test/robustness/fuzz` is the long run. `SEED` gives other inputs. */
import { expect, test } from 'vitest';
import { SEED } from '../support/property';
import { claimedIn, CORPUS } from './corpus';
import { Trial } from './invariants';
import { Dice, mutate } from './mutation';

const INPUTS = Number(process.env.FUZZ_INPUTS ?? 1500);
const INPUTS_PER_WORKSPACE = 10;

const extension = (name: string) => name.slice(name.lastIndexOf('.'));
/** The texts of the corpus, by extension. */
const DONORS: Record<string, string[]> = {};
for (const [, texts] of CORPUS) for (const name of claimedIn(texts)) (DONORS[extension(name)] ??= []).push(texts[name]);

test(
  `${INPUTS} mutated files break no parser, rule, fix or editor feature`,
  { timeout: 120_000 + INPUTS * 100 },
  async () => {
    /** The shortest input for each complaint. */
    const failures = new Map<string, { source: string; name: string; text: string }>();
    for (let batch = 0; batch * INPUTS_PER_WORKSPACE < INPUTS; batch++) {
      const dice = new Dice(SEED * 1_000_003 + batch);
      const [source, texts] = dice.pick(CORPUS);
      const trial = new Trial(texts);
      for (let input = 0; input < INPUTS_PER_WORKSPACE; input++) {
        const name = dice.pick(claimedIn(texts));
        let text = texts[name];
        for (let left = 1 + dice.below(3); left > 0; left--)
          text = mutate(dice, text, dice.pick(DONORS[extension(name)]));
        const note = (complaint: string) => {
          if (text.length < (failures.get(complaint)?.text.length ?? Infinity))
            failures.set(complaint, { source, name, text });
        };
        try {
          for await (const complaint of trial.complaints(dice, name, text)) note(complaint);
        } catch (error) {
          note((error as Error).stack!.split('\n', 3).join());
        }
      }
      // The runner needs a turn now and then.
      await new Promise((resolve) => setImmediate(resolve));
    }
    expect(Object.fromEntries(failures)).toEqual({});
  },
);
