/** After a bounded load that left sections out: the calls that fetch each of them, and the queries that none can. */
import type { DevcodexRecovery, DevcodexRecoveryCall } from '../api';
import { BUDGET_RANGE, type Portion } from './budget';
import { bytesOf, PREAMBLE, type Piece, type SectionLoad } from './sectionLoad';

function replay({ receipt, selector, firstSection }: SectionLoad, piece: Piece, planId: string): DevcodexRecoveryCall {
  // The preamble loads only with a section. The budget covers that section too, or it would be deferred and owed.
  const companion = piece.query === PREAMBLE && piece.start === 0 ? firstSection : undefined;
  const wanted = companion
    ? ['--preamble', '--optional-section', `${receipt.file}#${companion.query}`]
    : ['--section', `${receipt.file}#${piece.query}`, ...(selector.descendants ? ['--descendants'] : [])];
  const needed = bytesOf(companion ? [piece, companion] : [piece]);
  const bytes = String(Math.min(Math.max(needed, BUDGET_RANGE.minimum), BUDGET_RANGE.maximum));
  const args = ['load', '--plan', planId, '--bounded', ...wanted, '--section-bytes', bytes, '--max-bytes', bytes];
  return { query: piece.query, status: 'replayable', args };
}

function recipeFor(load: SectionLoad, planId: string): DevcodexRecovery['files'][number] {
  const { file, sourceDigest, missing, ambiguous } = load.receipt;
  const blocked = [
    ...missing.map((query): DevcodexRecoveryCall => ({ query, status: 'heading-missing', args: null })),
    ...ambiguous.map(({ query }): DevcodexRecoveryCall => ({ query, status: 'heading-ambiguous', args: null })),
  ];
  return {
    schemaVersion: 'ProfileSectionRecoveryRecipeV1',
    file,
    sourceDigest,
    satisfiedQueries: load.given.map(({ query }) => query),
    blockedQueries: blocked.map(({ query }) => query),
    calls: [...[...load.deferred, ...load.withheld].map((piece) => replay(load, piece, planId)), ...blocked],
  };
}

export function recoveryFor(portions: readonly Portion[], planId: string): DevcodexRecovery | null {
  const files = portions.flatMap(({ sections }) =>
    sections?.selector.bounded && sections.receipt.completion === 'partial' ? [recipeFor(sections, planId)] : [],
  );
  return files.length > 0 ? { schemaVersion: 'ProfileRouteRecoveryRecipeV1', files } : null;
}
