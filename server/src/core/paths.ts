/**
 * Inside the engine a path is canonical: absolute, with forward slashes and an upper-case drive letter.
 * Equal paths are then equal strings, and Node accepts them on every platform.
 */
import * as nodePath from 'node:path';

type Platform = Pick<nodePath.PlatformPath, 'resolve' | 'sep'>;

/** `\\?\C:\…` and `\\?\UNC\server\…`, as programs written in Rust or Python may pass them. */
const LONG_PATH_PREFIX = /^\/\/\?\/(?:(UNC\/)|(?=[a-z]:))/i;

/** Makes a native path canonical. A relative one is taken from `base`. */
export function canonical(path: string, base = '.', platform: Platform = nodePath): string {
  const resolved = platform.resolve(base, path);
  if (platform.sep === '/') return resolved;
  const slashed = resolved
    .replaceAll('\\', '/')
    .replace(LONG_PATH_PREFIX, (_, unc?: string) => (unc ? '//' : ''))
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  return slashed.startsWith('//') ? slashed.replace(/\/$/, '') : slashed;
}

const ROOT = /^(?:\/\/[^/]+\/[^/]+|[A-Z]:\/|\/)/;

function rootOf(path: string): string {
  return ROOT.exec(path)?.[0] ?? '';
}

/** Appends relative, forward-slashed parts. `.` and `..` are resolved, and a trailing slash is dropped. */
export function join(folder: string, ...parts: string[]): string {
  let path = folder;
  for (const segment of parts.join('/').split('/')) {
    if (segment === '..') path = dirname(path);
    else if (segment !== '' && segment !== '.') path = child(path, segment);
  }
  return path;
}

/** `join` for one name that was read from a folder. */
export function child(folder: string, name: string): string {
  return folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}

/** The parent folder. A root is its own parent. */
export function dirname(path: string): string {
  const root = rootOf(path);
  const slash = path.lastIndexOf('/');
  return slash < root.length ? root : path.slice(0, slash);
}

export function basename(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Whether `path` is `folder` or lies below it. */
export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(child(folder, ''));
}

/** The folder, then each one above it. */
export function* upwardsFrom(folder: string): Generator<string> {
  for (let current = folder; ; current = dirname(current)) {
    yield current;
    if (dirname(current) === current) return;
  }
}

/** The path relative to `folder`, or `.` for the folder itself. A path on another drive stays absolute. */
export function relative(folder: string, path: string): string {
  let up = '';
  for (const above of upwardsFrom(folder)) {
    if (path === above) return up.slice(0, -1) || '.';
    if (isInside(path, above)) return up + path.slice(child(above, '').length);
    up += '../';
  }
  return path;
}

/** Orders by UTF-16 code unit, so that output is the same in every locale. */
export function compareStrings(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
