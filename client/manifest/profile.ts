import type { Contribution } from './contribution';

export const profile: Contribution = {};
