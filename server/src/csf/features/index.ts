import type { Features } from '../../core/features';
import { completion } from './completion';
import { navigation } from './hover';
import { inboxView } from '../views/inboxView';
import { lenses } from './lenses';
import { lookups } from '../views/lookups';
import { outline } from './outline';

export const FEATURES: readonly Features[] = [
  completion,
  navigation,
  outline,
  lenses,
  { trees: { 'agentContracts.inbox': inboxView }, lookups },
];
