import { Type } from '@sinclair/typebox';
import type { Family } from '../core/family';
import { t } from '../core/language';
import { secretSpans } from './model/config/secrets';
import { isStatePath } from './plans/state/statePaths';
import * as rules from './rules';
import { isMarker, isProfileFile, isProfileReceipt } from './rules/checkers';
import { HOME, MARKER } from './upstream/names';

export const devcodex: Family = {
  id: 'devcodex',
  title: t('DevCodex', 'DevCodex'),
  claims: (path, name) =>
    isProfileFile(path, name) ||
    (name === MARKER && isMarker(path)) ||
    isProfileReceipt(path, name) ||
    isStatePath(path, name),
  homes: [HOME],
  settings: Type.Object({}, { additionalProperties: false }),
  rules,
  secrets: (file) => (file.path.endsWith('.json') ? secretSpans(file) : []),
  features: async () => [(await import('./features')).profileFeatures, (await import('./views')).CONTEXT_FEATURES],
  agents: async () => (await import('./agents')).AGENT_SUPPORT,
  operations: async () => (await import('./operations')).OPERATIONS,
};
