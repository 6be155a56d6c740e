import type { Family } from '../core/family';
import { t } from '../core/language';
import { profileAt } from './model/profile';
import { sourceAt } from './model/syntax/source';
import * as rules from './rules';
import { isTestFileName } from './testing/paths';
import { CONFIG_NAME, configSecrets, isConfigPath } from './workspace/config';
import { DATA_FOLDER, isHelperPath, isProfileName } from './workspace/roots';
import { PROFILE_SETTINGS } from './workspace/settings';
import { isProfileFile, summaryOf } from './workspace/summary';

export const profile: Family = {
  id: 'profile',
  title: t('NeuroBook profiles', 'NeuroBook Profile'),
  claims: (path, name) =>
    name === CONFIG_NAME ? isConfigPath(path) : isProfileName(name) || isTestFileName(name) || isHelperPath(path, name),
  homes: [DATA_FOLDER],
  settings: PROFILE_SETTINGS,
  rules,
  syntax: {
    comments: (files, path) => (isProfileName(path) ? profileAt(files, path) : sourceAt(files, path))?.comments() ?? [],
    tooDeepAt: (files, path) => (isProfileName(path) ? summaryOf(files, path) : sourceAt(files, path))?.tooDeepAt,
  },
  partsOf: (files, path) => (isProfileFile(files, path) ? summaryOf(files, path).helpers : []),
  secrets: (file) => (isConfigPath(file.path) ? configSecrets(file) : []),
  features: async () => [(await import('./features')).languageFeatures, (await import('./views')).profileViews],
  agents: async () => (await import('./agents')).AGENT_SUPPORT,
  operations: async () => (await import('./operations')).OPERATIONS,
};
