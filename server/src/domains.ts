import type { Domain } from './core/domain';
import { csf } from './csf/domain';
import { devcodex } from './devcodex/domain';
import { profile } from './profile/domain';

export const DOMAINS: readonly Domain[] = [profile, devcodex, csf];
