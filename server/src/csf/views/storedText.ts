/** A file as git stores it, for one side of a diff. */
import type { Label, WorkspaceView } from '../../core/features';
import { t } from '../../core/language';
import { canonical } from '../../core/paths';
import { repositoryAround } from '../git/changes';
import { StoredSnapshot } from '../git/snapshot';

/** The argument is `VERSION:PATH`, where the version is a commit's id, `index`, or `none` for an empty side. */
export function storedText({ files }: WorkspaceView, argument: string): Label {
  const [, version, written] = /^([0-9a-f]{40,64}|index):(.+)$/s.exec(argument) ?? [];
  if (written === undefined) return '';
  const path = canonical(written);
  const stored = new StoredSnapshot(repositoryAround(files, path), version === 'index' ? undefined : version, files)
    .files;
  const failure = stored.failure(path);
  if (failure)
    return t(`This version cannot be shown: ${failure.reason.en}.`, `无法显示此版本：${failure.reason.zh}。`);
  return stored.read(path)?.raw ?? '';
}
