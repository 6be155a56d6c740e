/** A stamp is a short summary of a path's state. It tells a later process whether the path changed, without a read. */
import * as fs from 'node:fs';

/** The stamp of each path. */
export type Stamps = Record<string, string>;

const MISSING = '-';
/** Begins the stamp of a file that changed so recently that a second change might get the same time. */
const UNSETTLED = '?';
const FINE_CLOCK_TICK_MS = 20;
/** FAT, and some network drives, keep whole seconds. */
const COARSE_CLOCK_TICK_MS = 2000;

function statOf(path: string): fs.Stats | undefined {
  try {
    return fs.statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function kindOf(stat: fs.Stats | undefined): string {
  return stat ? (stat.isDirectory() ? 'd' : 'f') : MISSING;
}

/** The stamp of a content. It includes `ctime`, which a program cannot set back as it can `mtime`. */
function versionOf(stat: fs.Stats | undefined): string {
  return stat ? `${stat.ino} ${stat.size} ${Math.round(stat.mtimeMs)} ${Math.round(stat.ctimeMs)}` : MISSING;
}

/** A stamp that is valid while the path stays a file, a folder or missing. */
export function kindStamp(path: string): string {
  return kindOf(statOf(path));
}

/** A stamp that is valid while a file keeps its content, or a folder its entries. Take it before reading. */
export function contentStamp(path: string): string {
  const stat = statOf(path);
  if (!stat) return MISSING;
  const tick = stat.mtimeMs % 1000 === 0 ? COARSE_CLOCK_TICK_MS : FINE_CLOCK_TICK_MS;
  const isRecent = [stat.mtimeMs, stat.ctimeMs].some((time) => Math.abs(Date.now() - time) < tick);
  return (isRecent ? UNSETTLED : '') + versionOf(stat);
}

/** The paths that may have changed since they were stamped. */
export function outdatedAmong(stamps: Stamps): string[] {
  return Object.keys(stamps).filter((path) => {
    const stat = statOf(path);
    return stamps[path] !== kindOf(stat) && stamps[path] !== versionOf(stat);
  });
}

/** Whether a path is known to have changed between two sets of content stamps. */
export function changedBetween(before: Stamps, after: Stamps, path: string): boolean {
  const version = (stamps: Stamps): string => (stamps[path] ?? MISSING).replace(UNSETTLED, '');
  return version(before) !== version(after);
}

/** Merges two sets of stamps. The newer win, except that a kind stamp never replaces a content stamp. */
export function mergeStamps(older: Stamps, newer: Stamps): Stamps {
  const isOfKind = (stamp: string): boolean => stamp === 'd' || stamp === 'f';
  const wins = ([path, stamp]: [string, string]): boolean => !isOfKind(stamp) || isOfKind(older[path] ?? stamp);
  return { ...older, ...Object.fromEntries(Object.entries(newer).filter(wins)) };
}
