/** Takes one measurement, and throws if the work was not done. */
export type Trial<T = number> = () => T | Promise<T>;

/**
 * Runs the trials in turn, so that a slow spell of the machine falls on all of them, and gives each one's results.
 * A first round, which fills the caches, is left out.
 */
export async function interleave<T>(rounds: number, trials: readonly Trial<T>[]): Promise<T[][]> {
  const results = trials.map((): T[] => []);
  for (let round = 0; round <= rounds; round++) {
    // Each round starts one trial later, so that none always follows the same neighbour.
    for (let step = 0; step < trials.length; step++) {
      const index = (round + step) % trials.length;
      const result = await trials[index]();
      if (round > 0) results[index].push(result);
    }
  }
  return results;
}

/** By nearest rank, so it is always a value that was measured. */
export function percentile(values: readonly number[], percent: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];
}

export const median = (values: readonly number[]) => percentile(values, 50);

export async function medians(rounds: number, trials: readonly Trial[]) {
  return (await interleave(rounds, trials)).map(median);
}
