import { isNonBlank } from '../../../core/values';
import { host } from '../host';
import { normalizeProjectPath } from './projectPath';

export interface ProjectManifest {
  kind: 'novel';
  title: string;
  summary: string;
}

/** What a project's `project.yaml` says. `projectPath` is `workspace/NAME`. */
// eslint-disable-next-line @typescript-eslint/require-await -- A wrong path must reject, not throw.
export async function readProjectManifest(workspaceRoot: string, projectPath: string): Promise<ProjectManifest> {
  const name = normalizeProjectPath(projectPath).slice('workspace/'.length);
  const { title, summary } = host().projectFields(workspaceRoot, name);
  return {
    kind: 'novel',
    title: isNonBlank(title) ? title : name,
    summary: typeof summary === 'string' ? summary : '',
  };
}
