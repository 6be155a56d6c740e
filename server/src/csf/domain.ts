import { Type } from '@sinclair/typebox';
import type { Domain } from '../core/domain';
import { t } from '../core/language';

export const csf: Domain = {
  id: 'csf',
  title: t('CSF', 'CSF'),
  claims: () => false,
  settings: Type.Object({}, { additionalProperties: false }),
  checkers: [],
  features: () => Promise.resolve([]),
  operations: () => Promise.resolve([]),
};
