import { initProfile, newProfile } from './create';
import { restoreProfile } from './restore';
import { profileStatus } from './status';

export const MANAGE_OPERATIONS = [profileStatus, newProfile, restoreProfile, initProfile];
