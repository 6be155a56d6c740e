import type { ProfileJsonObject } from '../types/messages';

/** Who set the session's title. A preview's session is new, so no user has. */
export function readTitleOwner(_customState: ProfileJsonObject): 'auto' | 'user' {
  return 'auto';
}
