import { withWaitingWelcomes, type Contribution } from './contribution';
import { csf } from './csf';
import { devcodex } from './devcodex';
import { general } from './general';
import { devcodexContext } from './plans';
import { preview } from './preview';
import { profile } from './profile';
import { walkthrough } from './walkthrough';

export const CONTRIBUTIONS: readonly Contribution[] = [
  general,
  profile,
  preview,
  devcodex,
  devcodexContext,
  csf,
  walkthrough,
].map(withWaitingWelcomes);
