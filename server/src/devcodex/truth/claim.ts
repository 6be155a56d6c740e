import type { Location } from '../../core/features';
import type { Span } from '../../core/text/textFile';

export const CLAIM_KINDS = ['version', 'fact', 'dependency', 'script', 'path'] as const;
export type ClaimKind = (typeof CLAIM_KINDS)[number];

export interface Verdict {
  /** A stale claim is one that the repository contradicts. With nothing to compare with, it is unverifiable. */
  readonly status: 'aligned' | 'stale' | 'unverifiable';
  /** Where the repository says it, or where we looked in vain. */
  readonly sources: readonly Location[];
  /** The repository's own value, for a version, a fact or a dependency. */
  readonly actual?: string;
  /** What a script runs. */
  readonly command?: string;
}

export const UNVERIFIABLE: Verdict = { status: 'unverifiable', sources: [] };

/** Something that a profile says of its repository, with the repository's answer. */
export interface Claim extends Verdict {
  readonly kind: ClaimKind;
  readonly path: string;
  readonly span: Span;
  /** The bare version, range, fact, script name or path. */
  readonly value: string;
  /** What the value is of: a manifest's key, a dependency's name, or the program that runs a script. */
  readonly subject?: string;
  /** What a fix replaces, if that is not all of `span`. */
  readonly valueSpan?: Span;
  /** What a fix writes there, when that is known without a search. */
  readonly correction?: string;
  /** The folder that a path is written from, if that is not the project root. */
  readonly from?: string;
  /** A link is written with escapes, and the entry of a tree or of a folder's list can name only what lies below its parent. */
  readonly form?: 'link' | 'tree-entry';
  /** The inventory cell that gives a path as evidence. */
  readonly cell?: Span;
}

const EVIDENCE_RULE = 'devcodex/inventory-evidence';
const RULES: Readonly<Record<ClaimKind, string>> = {
  version: 'devcodex/version-drift',
  fact: 'devcodex/fact-drift',
  dependency: 'devcodex/dependency-drift',
  script: 'devcodex/script-missing',
  path: 'devcodex/path-missing',
};

/** The rule that reports a claim when it is stale. */
export function ruleOf({ kind, cell }: Claim): string {
  return cell ? EVIDENCE_RULE : RULES[kind];
}

/** Every rule that reports a false claim. */
export const CLAIM_RULES: readonly string[] = [...Object.values(RULES), EVIDENCE_RULE];
