import { Type } from '@sinclair/typebox';
import type { Domain } from '../core/domain';
import { t } from '../core/language';
import { isMarker, isProfileFile, PROFILE_CHECKERS } from './checkers';
import { secretSpans } from './config/secrets';
import { CONTEXT_CHECKERS } from './context/checkers';
import { isStatePath } from './context/state/statePaths';
import { HOME, MARKER } from './layout/names';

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
    (await import('./context/features')).CONTEXT_FEATURES,
  ],
  operations: async () => [
    ...(await import('./operations')).PROFILE_OPERATIONS,
    ...(await import('./context/operations')).CONTEXT_OPERATIONS,
  ],
};
