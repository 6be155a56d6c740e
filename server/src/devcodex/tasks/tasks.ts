/** The tasks of a project: the folders in `requirements`, `bugs`, `optimizations` and `scenario-tests`. */
import type { Files } from '../../core/files/files';
import type { Text } from '../../core/language';
import { child, compareStrings, join } from '../../core/paths';
import { subfolders } from '../model/layout/projects';
import type { Target } from '../model/layout/target';
import { ARCHIVE_MARK, IDENTITY_FILE, SESSIONS_FILE, TASK_KINDS } from '../upstream/tasks';
import type { TaskKind, TaskStatus } from '../upstream/tasks';
import { identityAt, keyFault, type Identity } from './identity';
import { sessionsAt } from './sessions';

export interface Task {
  readonly target: Target;
  readonly kind: TaskKind;
  readonly folder: string;
  /** The task's display name, or else its folder's name. */
  readonly name: string;
  readonly status: TaskStatus;
  /** Absent when `task.json` is missing or faulty. */
  readonly identity: Identity | undefined;
  /** Why `task.json` is faulty, as a clause. */
  readonly fault: Text | undefined;
}

function taskAt(files: Files, target: Target, kind: TaskKind, folderName: string): Task {
  const folder = join(target.activeRoot, kind, folderName);
  const reading = identityAt(files, join(folder, IDENTITY_FILE));
  const madeIn = reading.identity?.madeIn;
  const wasMoved = madeIn !== undefined && madeIn !== `${kind}/${folderName}`;
  const identity = wasMoved ? undefined : reading.identity;
  const isArchived = files.kind(child(folder, ARCHIVE_MARK)) !== undefined;
  return {
    target,
    kind,
    folder,
    name: identity?.displayName ?? folderName,
    status: isArchived ? 'completed' : (sessionsAt(files, join(folder, SESSIONS_FILE))?.status ?? 'active'),
    identity,
    fault: wasMoved ? keyFault('taskRootRelative') : reading.fault,
  };
}

/** A target's tasks, sorted by folder. As in DevCodex, a link is never a task. */
export function tasksOf(files: Files, target: Target): Task[] {
  const tasks = TASK_KINDS.flatMap((kind) =>
    subfolders(files, child(target.activeRoot, kind))
      .filter(({ isLink }) => !isLink)
      .map(({ name }) => taskAt(files, target, kind, name)),
  );
  return tasks.sort((a, b) => compareStrings(a.folder, b.folder));
}
