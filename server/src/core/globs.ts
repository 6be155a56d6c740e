import { relative } from './paths';
import { picomatch } from './runtime/libraries';

export type Matcher = (path: string) => boolean;

/** Strips a leading `!`, `./` or `/` and a trailing slash from each glob, and turns backslashes into slashes. */
function cleaned(globs: readonly string[]): string[] {
  return globs.map((glob) => glob.replaceAll('\\', '/').replace(/^!?\.?\/|^!|\/$/g, '')).filter(Boolean);
}

/** Matches a name against any of the globs. A glob that cannot be compiled is skipped, and the others still apply. */
function anyOf(globs: readonly string[]): Matcher {
  const matchers = globs.flatMap((glob) => {
    try {
      return picomatch.compile([glob, `${glob}/**`], { dot: true });
    } catch {
      return [];
    }
  });
  return (name) => matchers.some((matches) => matches(name));
}

/** Matches paths against globs relative to `folder`. A folder's glob covers its content; a leading `!` excludes. */
export function globMatcher(folder: string, globs: readonly string[]): Matcher {
  if (globs.length === 0) return () => false;
  const exceptions = cleaned(globs.filter((glob) => glob.startsWith('!')));
  const isIncluded = anyOf(cleaned(globs.filter((glob) => !glob.startsWith('!'))));
  const isExcepted = anyOf(exceptions);
  return (path) => {
    const name = relative(folder, path);
    // The folders on the way to an exception must be entered.
    return isIncluded(name) && !isExcepted(name) && !exceptions.some((glob) => glob.startsWith(`${name}/`));
  };
}

/** Makes a glob for one relative path. It escapes with `[…]` or `?`, because we read a backslash as a separator. */
export function globFor(name: string): string {
  return name.replace(/[*?(){}[\]!+@|^$"\\]/g, (special) => ('!^"\\'.includes(special) ? '?' : `[${special}]`));
}
