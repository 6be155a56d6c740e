import { profileCheck } from './check';
import { profileCompile } from './compile';
import { initProfile, newProfile } from './create';
import { profilePreview } from './preview';
import { restoreProfile } from './restore';
import { profileStatus } from './status';

export const OPERATIONS = [
  profileCheck,
  profileCompile,
  profilePreview,
  profileStatus,
  newProfile,
  restoreProfile,
  initProfile,
];
