import type { ResolvedProfile } from '../../model/resolvedProfile';
import type { Claim } from '../claim';
import type { Page } from '../page/page';
import type { Repository } from '../repository/repository';

/** A file or folder that the profile lists at the top of a tree or in a list of folders, and that is gone. */
export interface Vanished {
  readonly from: string;
  /** Without a trailing slash. */
  readonly name: string;
}

export interface Listing {
  readonly claims: readonly Claim[];
  readonly vanished: readonly Vanished[];
  /** Missing paths that are claims only if they lie in what has vanished from some listing. */
  readonly doubtful: readonly Claim[];
}

export interface Survey {
  readonly profile: ResolvedProfile;
  readonly repository: Repository;
  /** By name, the folder from which it has vanished. */
  readonly vanished: ReadonlyMap<string, string>;
}

/** A kind of claim: it finds its claims on a page, and holds each against the repository. */
export type Kind = (page: Page, survey: Survey) => Claim[];
