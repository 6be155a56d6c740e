import type { Location } from '../../core/features';
import type { Span } from '../../core/text/textFile';

export interface Verdict {
  /** A stale claim is one that the repository contradicts. With nothing to compare with, it is unverifiable. */
  readonly status: 'aligned' | 'stale' | 'unverifiable';
  /** Where the repository says it, or where we looked in vain. */
  readonly sources: readonly Location[];
  /** The authority's version, or the script's command. */
  readonly actual?: string;
}

export const UNVERIFIABLE: Verdict = { status: 'unverifiable', sources: [] };

interface Claimed extends Verdict {
  readonly path: string;
  readonly span: Span;
  /** The bare version, script name or path. */
  readonly value: string;
}

/** Something that a profile says of its repository, with the repository's answer. */
export type Claim =
  | (Claimed & { readonly kind: 'version' })
  | (Claimed & { readonly kind: 'script'; readonly nameSpan: Span })
  /** `cell` is the inventory cell that gives the path as evidence. */
  | (Claimed & { readonly kind: 'path'; readonly cell?: Span });

/** The rule that reports a claim when it is stale. */
export function ruleOf(claim: Claim): string {
  if (claim.kind === 'path') return claim.cell ? 'devcodex/inventory-evidence' : 'devcodex/path-missing';
  return claim.kind === 'version' ? 'devcodex/version-drift' : 'devcodex/script-missing';
}
