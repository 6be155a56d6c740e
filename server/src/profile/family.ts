import type { Family } from '../core/family';
import type { Files } from '../core/files/files';
import { t } from '../core/language';
import { isScriptName } from './model/moduleFiles';
import { profileAt } from './model/profile';
import { sourceAt, type Source } from './model/syntax/source';
import * as rules from './rules';
import { isTestFileName } from './testing/paths';
import { CONFIG_NAME, configSecrets, isConfigPath } from './workspace/config';
import { DATA_FOLDER, isHelperPath, isProfileName } from './workspace/roots';
import { PROFILE_SETTINGS } from './workspace/settings';
import { isProfileFile, summaryOf } from './workspace/summary';

function parsedAt(files: Files, path: string): Source | undefined {
  if (isProfileName(path)) return profileAt(files, path);
  return isScriptName(path) ? sourceAt(files, path) : undefined;
}

export const profile: Family = {
  id: 'profile',
  title: t('NeuroBook profiles', 'NeuroBook Profile'),
  claims: (path, name) =>
    name === CONFIG_NAME ? isConfigPath(path) : isProfileName(name) || isTestFileName(name) || isHelperPath(path, name),
  homes: [DATA_FOLDER],
  settings: PROFILE_SETTINGS,
  rules,
  syntax: {
    comments: (files, path) => parsedAt(files, path)?.comments() ?? [],
    tooDeepAt: (files, path) => (isProfileName(path) ? summaryOf(files, path) : sourceAt(files, path))?.tooDeepAt,
  },
  partsOf: (files, path) => (isProfileFile(files, path) ? summaryOf(files, path).helpers : []),
  secrets: (file) => (isConfigPath(file.path) ? configSecrets(file) : []),
  features: async () => [(await import('./features')).languageFeatures, (await import('./views')).profileViews],
  agents: async () => (await import('./agents')).AGENT_SUPPORT,
  operations: async () => (await import('./operations')).OPERATIONS,
};
