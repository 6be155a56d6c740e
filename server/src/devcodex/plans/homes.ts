import type { Files } from '../../core/files/files';
import { child, upwardsFrom } from '../../core/paths';
import { choicesAt } from '../model/layout/determine';
import { HOME } from '../upstream/names';

/** The homes whose plans and receipts concern a working directory, even one whose profile has been removed. */
export function homesAt(files: Files, cwd: string): string[] {
  const { projects, scope } = choicesAt(files, cwd);
  if (scope) return [scope.home];
  if (projects.length > 0) return projects.map(({ home }) => home);
  return [...upwardsFrom(cwd)].filter((folder) => files.kind(child(folder, HOME)) === 'directory').slice(0, 1);
}
