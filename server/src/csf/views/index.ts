import type { Features } from '../../core/features';
import { inboxView } from './inboxView';
import { LOOKUPS } from './lookups';
import { storedText } from './storedText';

export const VIEWS: Features = {
  trees: { 'agentContracts.inbox': inboxView },
  documents: { 'csf-stored': storedText },
  lookups: LOOKUPS,
};
