import type { Files } from '../../core/files/files';
import { BUILTIN_ROLES } from '../workspace/builtins';
import { overriddenBy } from '../workspace/catalog';
import type { ProfileSummary } from '../workspace/summary';

/** Whether removing a user's file brings a builtin back. It does even if we cannot see the program's folder. */
export function isRestorable(files: Files, summary: ProfileSummary): boolean {
  return summary.source === 'user' && (BUILTIN_ROLES.has(summary.key) || overriddenBy(files, summary) !== undefined);
}
