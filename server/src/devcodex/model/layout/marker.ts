import { query, type Query } from '../../../core/files/files';
import { parseJson, propertyAt } from '../../../core/json/document';
import { dirname, join } from '../../../core/paths';
import { HOME, MARKER } from '../../upstream/names';

export const WORKSPACE_MODE = 'workspace-namespace';
export const MARKER_TEXT = `${JSON.stringify({ version: 1, mode: WORKSPACE_MODE, workspaceDir: 'workspace' }, null, 2)}\n`;

/** The path of the layout marker. `home` is the folder that holds `.devcodex`. */
export function markerPath(home: string): string {
  return join(home, HOME, MARKER);
}

export function isWorkspaceMode(mode: unknown): boolean {
  return typeof mode === 'string' && mode.trim() === WORKSPACE_MODE;
}

export const markerStateIn: Query<'valid' | 'faulty' | 'absent'> = query((files, home) => {
  const path = markerPath(home);
  if (files.kind(path) === undefined) return 'absent';
  const { root, fault } = parseJson(files.read(path)?.text ?? '');
  return !fault && isWorkspaceMode(propertyAt(root, 'mode')?.value.value) ? 'valid' : 'faulty';
});

/** The folder of the nearest valid marker at or above a folder. With none, the default layout holds. */
export const workspaceRootOf: Query<string | undefined> = query((files, folder) => {
  if (markerStateIn(files, folder) === 'valid') return folder;
  return dirname(folder) === folder ? undefined : workspaceRootOf(files, dirname(folder));
});
