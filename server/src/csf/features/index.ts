import type { Features } from '../../core/features';
import { inboxView } from '../views/inboxView';
import { LOOKUPS } from '../views/lookups';
import { completion } from './completion';
import { navigation } from './hover';
import { lenses } from './lenses';
import { outline } from './outline';

export const FEATURES: readonly Features[] = [
  completion,
  navigation,
  outline,
  lenses,
  { trees: { 'agentContracts.inbox': inboxView }, lookups: LOOKUPS },
];
