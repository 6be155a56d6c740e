import type { RealFiles } from '../workspaces/real';

export type Goal = { readonly atMost: number } | { readonly timesFaster: number };

/** One line of the table: a figure of ours beside the one that it is judged by. */
export interface Comparison {
  readonly work: string;
  readonly ours: number;
  readonly against: string;
  readonly theirs: number;
  /** Milliseconds by default. */
  readonly unit?: 'MB';
  readonly goal?: Goal;
}

export interface Options {
  /** For work that takes seconds. Shorter work runs a multiple of it. */
  readonly rounds: number;
  readonly real: RealFiles;
}

export type Row = (options: Options) => Promise<Comparison[]>;

export const BARE_NODE = '`node -e 0`';
export const WITHOUT_CACHE = { env: { AGENT_CONTRACTS_CACHE: 'off' } };
