import { Type } from '@sinclair/typebox';
import type { Domain } from '../core/domain';
import { t } from '../core/language';
import { isMarker, isProfileFile, PROFILE_CHECKERS } from './rules/checkers';
import { secretSpans } from './model/config/secrets';
import { CONTEXT_CHECKERS } from './rules/state/checkers';
import { isStatePath } from './plans/state/statePaths';
import { HOME, MARKER } from './upstream/names';

export const devcodex: Domain = {
  id: 'devcodex',
  title: t('DevCodex', 'DevCodex'),
  claims: (path, name) => isProfileFile(path, name) || (name === MARKER && isMarker(path)) || isStatePath(path, name),
  homes: [HOME],
  settings: Type.Object({}, { additionalProperties: false }),
  checkers: [...PROFILE_CHECKERS, ...CONTEXT_CHECKERS],
  secrets: (file) => (file.path.endsWith('.json') ? secretSpans(file) : []),
  features: async () => [
    (await import('./features')).profileFeatures,
    (await import('./views')).CONTEXT_FEATURES,
  ],
  operations: async () => (await import('./operations')).OPERATIONS,
};
