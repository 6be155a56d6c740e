import type { Domain } from '../core/domain';
import { t } from '../core/language';
import { hasCsfName, isInClarityStore } from './model/root';
import { SETTINGS } from './model/settings';
import { CHECKERS } from './rules/checkers';

export const csf: Domain = {
  id: 'csf',
  title: t('CSF', 'CSF'),
  claims: (path, name) => hasCsfName(name) && !isInClarityStore(path),
  settings: SETTINGS,
  checkers: CHECKERS,
  features: () => Promise.resolve([]),
  operations: () => Promise.resolve([]),
};
