/** What agents wrote to a file while an editor had unsaved text for it. */
import { registry, type FileStore, type LiveWorkspace } from '../service';
import type { TextFile, Versions } from '../service/editing';

export interface Arrival {
  readonly versions: Versions<TextFile>;
  merge(): Promise<{ text: string; conflicts: number }>;
}

/** Finds what was written on disk that an open document lacks. Undefined if nothing, or if its family cannot merge. */
export function arrivalIn({ files, documents }: LiveWorkspace, path: string): Arrival | undefined {
  const mergeUnsaved = registry.familiesOf(path).find((family) => family.mergeUnsaved)?.mergeUnsaved;
  const versions = mergeUnsaved && !files.isGarbled(path) && documents.divergence(path);
  if (!versions) return undefined;
  const { base, ours, theirs } = versions;
  return {
    versions,
    merge: async () => (theirs.text === base.text ? { text: ours.text, conflicts: 0 } : mergeUnsaved(files, versions)),
  };
}

/** The files as they will be once every arrival is merged. A document whose merge would conflict stays as it is. */
export async function withArrivals(workspace: LiveWorkspace): Promise<FileStore> {
  let { files } = workspace;
  for (const path of [...files.open.keys()]) {
    const merged = await arrivalIn(workspace, path)?.merge();
    if (!merged || merged.conflicts > 0) continue;
    if (files === workspace.files) files = files.fork();
    files.setOpenText(path, merged.text);
  }
  return files;
}
