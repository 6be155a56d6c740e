/** What the editor asks about earlier runs. */
import type { WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { canonical, child, join } from '../../core/paths';
import { TextFile, type Range } from '../../core/text/textFile';
import type { ProfileFailure } from '../runner/api';
import { failuresOf, previewSourcesOf, profilesThatRan } from '../runner/lastRuns';
import { configPath } from '../workspace/config';
import { DATA_FOLDER, placeOf } from '../workspace/roots';
import { summaryOf } from '../workspace/summary';

/** A failure with its range. `file` is absolute, and `profile` is the path of the profile that ran. */
type PlacedFailure = ProfileFailure & { readonly profile: string; readonly range: Range };

/** Gives a failure the range of its line. A failure with no line gets that of the definition. */
function placed(files: Files, profile: string, failure: ProfileFailure): PlacedFailure {
  const path = failure.line === null ? profile : failure.file;
  const file = files.read(path) ?? new TextFile(path, '');
  const line = failure.line === null ? file.lineAt(summaryOf(files, profile).call.start) : file.line(failure.line - 1);
  const range = file.rangeOf({ start: line.end - line.text.trimStart().length, end: line.end });
  return { ...failure, profile, file: path, range };
}

export function standingFailures({ files }: WorkspaceView): PlacedFailure[] {
  return profilesThatRan().flatMap((path) => (failuresOf(files, path) ?? []).map((each) => placed(files, path, each)));
}

/** A folder, and all that is in it. */
function pathsUnder(files: Files, folder: string): string[] {
  const inner = files.list(folder).flatMap(({ name, kind, isLink }) => {
    const path = child(folder, name);
    return kind === 'directory' && !isLink ? pathsUnder(files, path) : [path];
  });
  return [folder, ...inner];
}

/** The paths at which a change makes a profile's preview out of date. */
export function previewSources({ files }: WorkspaceView, request: { path: string; project: string | null }): string[] {
  const path = canonical(request.path);
  const place = placeOf(files, path);
  const { key, helpers } = summaryOf(files, path);
  const projects = request.project === null ? [] : [request.project];
  const homes = [DATA_FOLDER, ...projects].map((holder) => join(place.workspace, holder, 'agents', key));
  const sources = [
    path,
    ...previewSourcesOf(path),
    ...helpers,
    ...(failuresOf(files, path) ?? []).map(({ file }) => file),
    ...['', ...projects].map((project) => configPath(place, project)),
    ...homes.flatMap((home) => pathsUnder(files, home)),
  ];
  return [...new Set(sources)];
}

/** The first of these files whose text in the editor is not that on the disk. */
export function unlikeTheDisk({ files }: WorkspaceView, { paths }: { paths: readonly string[] }): string | null {
  const differs = (path: string): boolean => {
    const saved = files.readSaved(path)?.text;
    return saved !== undefined && saved !== files.read(path)?.text;
  };
  return paths.find((path) => differs(canonical(path))) ?? null;
}
