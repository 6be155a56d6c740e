import { profileCheck } from './check';
import { profileCompile } from './compile';
import { initProfile, newProfile } from './create';
import { profilePreview } from './preview';
import { profileReferences, profileRename, profileRenameField } from './rename';
import { restoreProfile } from './restore';
import { profileReview } from './review';
import { profileSaveTest } from './saveTest';
import { profileStatus } from './status';
import { profileTest, profileTestChosen } from './test';
import { updateProfile } from './update';

export const OPERATIONS = [
  profileCheck,
  profileCompile,
  profilePreview,
  profileTest,
  profileTestChosen,
  profileSaveTest,
  profileReview,
  profileStatus,
  newProfile,
  updateProfile,
  restoreProfile,
  profileRename,
  profileRenameField,
  profileReferences,
  initProfile,
];
