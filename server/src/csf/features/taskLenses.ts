import type { CodeLens, Features } from '../../core/features';
import { tasksIn } from '../model/progress';
import { contextAt, rootOfContext } from '../model/root';
import { requestsFor } from '../tasks/requests';
import { stepsOn } from '../tasks/steps';
import { taskCommand } from '../tasks/wording';

/** Puts lenses on the progress table, but only on rows that have an action, so that a long table stays readable. */
export const taskLenses: Features = {
  codeLenses({ files, file: { path } }) {
    const root = rootOfContext(files, path);
    const tasks = root ? tasksIn(contextAt(files, path)) : [];
    if (!root || tasks.length === 0) return [];
    const requests = requestsFor(tasks, files, root);
    return tasks.flatMap((task) =>
      stepsOn(task, requests.get(task)).map((step): CodeLens => ({
        ...taskCommand(step, { root: root.folder, task: task.title }),
        span: { start: task.line.start, end: task.line.end },
      })),
    );
  },
};
