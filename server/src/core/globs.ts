import { relative } from './paths';
import { picomatch } from './runtime/libraries';

export type Matcher = (path: string) => boolean;

/** Without `!`, a leading `./` or `/`, a trailing slash, and Windows' backslashes. */
function cleaned(globs: readonly string[]): string[] {
  return globs.map((glob) => glob.replaceAll('\\', '/').replace(/^!?\.?\/|^!|\/$/g, '')).filter(Boolean);
}

/** A glob that cannot be compiled matches nothing, and the others still apply. */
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

/** A glob that names a folder covers what is in it, and one that begins with `!` takes paths out again. */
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

/** A glob for one relative path. A backslash is a separator here, so it cannot escape. */
export function globFor(name: string): string {
  return name.replace(/[*?(){}[\]!+@|^$"\\]/g, (special) => ('!^"\\'.includes(special) ? '?' : `[${special}]`));
}
