import { Type } from '@sinclair/typebox';
import type { Domain } from '../core/domain';
import { t } from '../core/language';

export const devcodex: Domain = {
  id: 'devcodex',
  title: t('DevCodex', 'DevCodex'),
  claims: () => false,
  settings: Type.Object({}, { additionalProperties: false }),
  checkers: [],
  features: () => Promise.resolve([]),
  operations: () => Promise.resolve([]),
};
