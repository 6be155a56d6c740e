import type { Family } from './core/family';
import { csf } from './csf/family';
import { devcodex } from './devcodex/family';
import { profile } from './profile/family';

export const FAMILIES: readonly Family[] = [profile, devcodex, csf];
