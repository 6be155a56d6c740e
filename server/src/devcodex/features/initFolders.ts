import type { WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { dirname, join, relative } from '../../core/paths';
import type { DevcodexInitFolder } from '../api';
import { choicesAt, projectHolding } from '../model/layout/determine';
import { workspaceRootOf } from '../model/layout/marker';
import { knownProjects } from '../model/layout/projects';
import { defaultTarget } from '../model/layout/target';
import { referenceTo } from './subject';

function stateOf(files: Files, path: string): Pick<DevcodexInitFolder, 'holds' | 'project'> {
  const root = workspaceRootOf(files, path);
  if (root === undefined) return { holds: files.kind(defaultTarget(path).own.folder) ? 'profile' : 'nothing' };
  if (root === path) return { holds: 'workspace' };
  const project = projectHolding(files, choicesAt(files, path), path);
  return project ? { holds: 'project', project: referenceTo(project) } : { holds: 'nothing' };
}

/** Each workspace folder, followed by the projects in it. */
export function initFolders({ files, folders }: WorkspaceView): DevcodexInitFolder[] {
  return folders.flatMap((folder) =>
    [folder, ...knownProjects(files, folder).map((name) => join(folder, name))]
      .filter((path) => files.kind(path) === 'directory')
      .map((path) => ({ path, label: relative(dirname(folder), path), ...stateOf(files, path) })),
  );
}
