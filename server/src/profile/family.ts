import type { Family } from '../core/family';
import { t } from '../core/language';
import { profileAt } from './model/profile';
import * as rules from './rules';
import { isTestFileName } from './testing/paths';
import { CONFIG_NAME, configSecrets, isConfigPath } from './workspace/config';
import { DATA_FOLDER, isProfileName } from './workspace/roots';
import { PROFILE_SETTINGS } from './workspace/settings';
import { summaryOf } from './workspace/summary';

export const profile: Family = {
  id: 'profile',
  title: t('NeuroBook profiles', 'NeuroBook Profile'),
  claims: (path, name) => (name === CONFIG_NAME ? isConfigPath(path) : isProfileName(name) || isTestFileName(name)),
  homes: [DATA_FOLDER],
  settings: PROFILE_SETTINGS,
  rules,
  syntax: {
    comments: (files, path) => profileAt(files, path)?.comments() ?? [],
    tooDeepAt: (files, path) => summaryOf(files, path).tooDeepAt,
  },
  secrets: (file) => (isConfigPath(file.path) ? configSecrets(file) : []),
  features: async () => [(await import('./features')).languageFeatures, (await import('./views')).profileViews],
  agents: async () => (await import('./agents')).AGENT_SUPPORT,
  operations: async () => (await import('./operations')).OPERATIONS,
};
