/** Where a profile's tests and snapshots lie. */
import type { Files } from '../../core/files/files';
import { basename, child, dirname, join } from '../../core/paths';
import { fileNameFor } from '../workspace/fileName';
import { isCompiled, rootOf, stemOf } from '../workspace/roots';
import { isProfileFile } from '../workspace/summary';

const ENDING = '.profile.test.json';

export function isTestFileName(name: string): boolean {
  return name.endsWith(ENDING);
}

export function testFileOf(profilePath: string): string {
  return child(dirname(profilePath), stemOf(profilePath) + ENDING);
}

export function testedStem(testFile: string): string {
  return basename(testFile).slice(0, -ENDING.length);
}

/** The profile beside a test file. */
export function profileTestedBy(files: Files, testFile: string): string | undefined {
  const start = child(dirname(testFile), `${testedStem(testFile)}.profile`);
  return ['tsx', 'ts', 'mjs', 'js']
    .map((extension) => `${start}.${extension}`)
    .find((path) => files.kind(path) === 'file' && isProfileFile(files, path));
}

/** Whether a path is a profile's test file. Outside a profile root, it must lie beside its profile. */
export function isTestFile(files: Files, path: string): boolean {
  if (!isTestFileName(basename(path)) || isCompiled(path)) return false;
  return rootOf(path) !== undefined || profileTestedBy(files, path) !== undefined;
}

export function snapshotFolderOf(profilePath: string): string {
  return join(dirname(profilePath), '__snapshots__', stemOf(profilePath));
}

export function snapshotOf(profilePath: string, testName: string): string {
  return child(snapshotFolderOf(profilePath), `${fileNameFor(testName)}.md`);
}
