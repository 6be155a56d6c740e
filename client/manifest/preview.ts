import type { Contribution } from './contribution';

export const preview: Contribution = {};
