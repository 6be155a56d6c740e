import { escapeRegExp } from '../../core/text/regExp';
import type { CsfBox, CsfRole } from '../api';

/** A role id, or an extra role as a header spells it. */
export type Party = string;

export const ROLES = ['owner', 'cos', 'dev'] as const satisfies readonly CsfRole[];
export const BOXES = ['cos', 'dev'] as const satisfies readonly CsfBox[];

/** The spellings of each role. The first is the one that we write. */
const SPELLINGS: Readonly<Record<CsfRole, readonly [string, ...string[]]>> = {
  owner: ['Owner'],
  cos: ['CoS', '参谋长', '参谋'],
  dev: ['Dev', 'Developer', '开发者', '开发'],
};

const BY_SPELLING = new Map(ROLES.flatMap((role) => SPELLINGS[role].map((name) => [name.toLowerCase(), role])));

export function roleSpelled(word: string): CsfRole | undefined {
  return BY_SPELLING.get(word.toLowerCase());
}

export function isRole(party: Party): party is CsfRole {
  return Object.hasOwn(SPELLINGS, party);
}

export function nameOf(party: Party): string {
  return isRole(party) ? SPELLINGS[party][0] : party;
}

export function otherBox(box: CsfBox): CsfBox {
  return box === 'cos' ? 'dev' : 'cos';
}

/** The names that a project's entries may use: the three roles, and its `extraRoles`. */
export class Cast {
  readonly spellings: readonly string[];
  #mention: RegExp | undefined;

  constructor(readonly extraRoles: readonly string[] = []) {
    this.spellings = [...ROLES.flatMap((role) => SPELLINGS[role]), ...extraRoles];
  }

  /** The party that a whole word names. */
  read(word: string): Party | undefined {
    const lower = word.toLowerCase();
    return roleSpelled(word) ?? (this.extraRoles.some((name) => name.toLowerCase() === lower) ? word : undefined);
  }

  /** The first party that a text names. A Latin name must be a word of its own: `devlog` names nobody. */
  firstIn(text: string): Party | undefined {
    this.#mention ??= new RegExp(
      this.spellings
        .toSorted((a, b) => b.length - a.length)
        .map((name) => (/^\w+$/.test(name) ? `(?<![a-z])${name}(?![a-z])` : escapeRegExp(name)))
        .join('|'),
      'i',
    );
    const [word] = this.#mention.exec(text) ?? [];
    return word === undefined ? undefined : this.read(word);
  }
}
