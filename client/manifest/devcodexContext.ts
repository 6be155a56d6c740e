import type { Contribution } from './contribution';

export const devcodexContext: Contribution = {};
