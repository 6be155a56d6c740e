import type { Contribution } from './contribution';

export const csf: Contribution = {};
