import type { ProfileHomeDefinition } from '../types/home';

export type * from '../types/home';

/** Says how the profile's resource folder is set up, globally and in each project. */
export function defineProfileHome(definition: ProfileHomeDefinition): ProfileHomeDefinition {
  return definition;
}
