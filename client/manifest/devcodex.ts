import type { Contribution } from './contribution';

export const devcodex: Contribution = {};
