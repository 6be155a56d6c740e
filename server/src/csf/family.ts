import type { Family } from '../core/family';
import { t } from '../core/language';
import { hasCsfName, isInClarityStore, isLogName } from './model/root';
import { SETTINGS } from './model/settings';
import * as rules from './rules';
import { ownerFile } from './rules/checkers';

export const csf: Family = {
  id: 'csf',
  title: t('CSF', 'CSF'),
  // Logs have no rules. They are claimed so that a mention of an entry or a bug in them leads somewhere.
  claims: (path, name) => (hasCsfName(name) || isLogName(name)) && !isInClarityStore(path),
  settings: SETTINGS,
  rules,
  checkersWithoutRules: [ownerFile],
  roleCheck: async (request, call) => (await import('./roles/roleCheck')).checkRole(request, call),
  mergeUnsaved: async (files, versions) => (await import('./merge/unsaved')).mergeUnsaved(files, versions),
  staged: async (files, path) => (await import('./git/changes')).stagedFiles(files, path),
  features: async () => [...(await import('./features')).FEATURES, (await import('./views')).VIEWS],
  agents: async () => (await import('./agents')).AGENT_SUPPORT,
  operations: async () => (await import('./operations')).OPERATIONS,
};
