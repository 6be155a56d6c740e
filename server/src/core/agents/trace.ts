/** What a check read, in a form that a later process can hold against the disk. It has no text of a file. */
import { sha256 } from '../digest';
import { nodeDisk, type Entry } from '../files/disk';
import type { StampingStore } from '../files/stampingStore';
import { contentStamp, outdatedAmong, type Stamps } from '../files/stamps';

export interface Trace {
  readonly stamps: Stamps;
  /** For each folder that was listed, a digest of its entries. */
  readonly listings: Readonly<Record<string, string>>;
  /** The outline of each claimed file, for a family with a `Shortcut`. */
  readonly outlines?: Readonly<Record<string, unknown>>;
}

function listingOf(entries: readonly Entry[]): string {
  return sha256(JSON.stringify(entries)).slice(0, 16);
}

export function traceOf(files: StampingStore): Trace {
  const listings = Object.fromEntries([...files.listed].map((folder) => [folder, listingOf(files.list(folder))]));
  return { stamps: files.stamps, listings };
}

/**
 * Compares a trace with the disk. Returns the changed paths, and new stamps for folders that only seem changed: saving
 * a file by a rename gives its folder a new stamp, though it holds the same names.
 */
export function changesSince({ stamps, listings }: Trace): { readonly changed: string[]; readonly restamped: Stamps } {
  const changed: string[] = [];
  const restamped: Stamps = {};
  for (const path of outdatedAmong(stamps)) {
    const stamp = contentStamp(path);
    if (path in listings && listingOf(nodeDisk.list(path)) === listings[path]) restamped[path] = stamp;
    else changed.push(path);
  }
  return { changed, restamped };
}
