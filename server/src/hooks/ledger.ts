/** Which findings a conversation has seen, and whose they are. */
import type { Inspected } from '../service/agents';
import { sha256 } from '../service/basics';

/** All but the first are the conversation's own. `blocked` has already held up a stop. */
export type Standing = 'others' | 'untold' | 'told' | 'blocked';

/** What a record keeps of a finding. Neither digest holds its line, which may move. */
export interface Entry {
  readonly path: string;
  /** Of its rule and its message. */
  readonly message: string;
  /** Of its rule and the text that it marks. */
  readonly marked: string;
  readonly isError: boolean;
  standing: Standing;
  /** It went when a fault came that silences other rules, such as a syntax error, so it may still be there. */
  readonly isHidden?: boolean;
}

/** An entry, with the finding of this run that it stands for. */
export interface Tracked {
  readonly entry: Entry;
  readonly finding: Inspected;
}

/**
 * The ways to recognise a finding, surest first. A message changes when it counts something or names a line, the
 * marked text when its line is edited, and the path when its file is moved.
 */
const LIKENESSES: readonly ((entry: Entry) => string)[] = [
  ({ path, message, marked }) => `${path} ${message} ${marked}`,
  ({ path, marked }) => `${path} ${marked}`,
  ({ path, message }) => `${path} ${message}`,
  ({ message, marked }) => `${message} ${marked}`,
];

function entryOf({ path, rule, message, marked, severity }: Inspected, standing: Standing): Entry {
  const digest = (text: string): string => sha256(`${rule} ${text}`).slice(0, 12);
  return {
    path,
    message: digest(message.en),
    marked: digest(marked.trim() || message.en),
    isError: severity === 'error',
    standing,
  };
}

/** A finding that was there before keeps its standing, and each earlier one accounts for one finding only. */
export function track(
  earlier: readonly Entry[],
  findings: readonly Inspected[],
  standingIfNew: (finding: Inspected) => Standing,
): { readonly tracked: Tracked[]; readonly entries: Entry[] } {
  const tracked = findings.map((finding) => ({ finding, entry: entryOf(finding, standingIfNew(finding)) }));
  const unmatched = new Set(tracked.map(({ entry }) => entry));
  let left = earlier;
  for (const likeness of LIKENESSES) {
    const candidates = new Map<string, Entry[]>();
    for (const entry of left) {
      const alike = candidates.get(likeness(entry)) ?? [];
      alike.push(entry);
      candidates.set(likeness(entry), alike);
    }
    for (const entry of unmatched) {
      const match = candidates.get(likeness(entry))?.shift();
      if (!match) continue;
      entry.standing = match.standing;
      unmatched.delete(entry);
    }
    left = [...candidates.values()].flat();
  }
  const current = tracked.map(({ entry }) => entry);
  const silencers = tracked.flatMap(({ finding, entry }) => (finding.silencesOthers ? [entry] : []));
  const silenced = new Set(silencers.map(({ path }) => path));
  const newlySilenced = new Set(silencers.filter((entry) => unmatched.has(entry)).map(({ path }) => path));
  const hidden = left.filter(({ path, isHidden }) => (isHidden ? silenced : newlySilenced).has(path));
  return { tracked, entries: [...current, ...hidden.map((entry) => ({ ...entry, isHidden: true }))] };
}
