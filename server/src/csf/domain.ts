import type { Domain } from '../core/domain';
import { t } from '../core/language';
import { hasCsfName, isInClarityStore } from './model/root';
import { SETTINGS } from './model/settings';
import { CHECKERS } from './rules/checkers';
import { REVIEW_RULES } from './rules/roles';

export const csf: Domain = {
  id: 'csf',
  title: t('CSF', 'CSF'),
  claims: (path, name) => hasCsfName(name) && !isInClarityStore(path),
  settings: SETTINGS,
  checkers: CHECKERS,
  reviewRules: REVIEW_RULES,
  review: async (request, call) => (await import('./review/review')).review(request, call),
  features: () => Promise.resolve([]),
  operations: async () => (await import('./operations')).OPERATIONS,
};
