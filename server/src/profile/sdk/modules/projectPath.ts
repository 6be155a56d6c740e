import { t } from '../../../core/language';
import { describe, ProfileError } from '../host';

/** The path with forward slashes. Throws unless it is `workspace/NAME`. */
export function normalizeProjectPath(path: string): string {
  const name = /^workspace\/([^/]+)\/?$/.exec(path.trim().replaceAll('\\', '/'))?.[1];
  if (name !== undefined && name !== '.' && name !== '..') return `workspace/${name}`;
  throw new ProfileError(
    t(
      `A project path must be workspace/NAME, not ${describe(path)}.`,
      `项目路径应为 workspace/NAME，而不是 ${describe(path)}。`,
    ),
  );
}
