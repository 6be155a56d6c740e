import type { Operation } from '../../../core/operation';
import { profileCheck } from './check';
import { profileCompile } from './compile';
import { profilePreview } from './preview';

export const RUNNER_OPERATIONS: readonly Operation[] = [profileCheck, profileCompile, profilePreview];
