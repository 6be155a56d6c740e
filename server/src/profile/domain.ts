import { Type } from '@sinclair/typebox';
import type { Domain } from '../core/domain';
import { t } from '../core/language';

export const profile: Domain = {
  id: 'profile',
  title: t('NeuroBook profiles', 'NeuroBook Profile'),
  claims: () => false,
  settings: Type.Object({}, { additionalProperties: false }),
  checkers: [],
  features: () => Promise.resolve([]),
  operations: () => Promise.resolve([]),
};
