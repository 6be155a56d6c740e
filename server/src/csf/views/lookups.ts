/** What the client's pickers offer. */
import type { Lookups } from '../../core/features';
import { canonical } from '../../core/paths';
import type { CsfAction, CsfBox, CsfEntryChoice, CsfInboxChoice, CsfRootChoice, CsfTaskChoice } from '../api';
import { actorsFor } from '../features/offers';
import { owesVerdict } from '../inbox/refusals';
import { entryJson } from '../inbox/summaries';
import { tasksIn } from '../model/progress';
import { boxesOf, contextOf, rootAt, rootsAmong } from '../model/root';
import { briefFileOf } from '../tasks/briefs';
import { isAccepted, requestsFor } from '../tasks/requests';
import { stepsOn } from '../tasks/steps';
import { BOXES } from '../upstream/roles';
import { inboxChoices } from './inboxChoices';
import { folderLabelOf } from './inboxView';

export const LOOKUPS = {
  'csf.roots': ({ files, paths }): CsfRootChoice[] =>
    rootsAmong(files, paths).map((root) => ({
      root: root.folder,
      label: folderLabelOf(files, root.folder),
      boxes: boxesOf(files, root).map(({ box }) => box),
      roles: [...BOXES.filter((box) => root.contexts[box]), 'owner'],
    })),

  'csf.inboxes': ({ files }, { root, box }: { root: string; box?: CsfBox }): CsfInboxChoice[] =>
    inboxChoices(files, canonical(root), box),

  'csf.entries': ({ files }, { root: folder, action }: { root: string; action: CsfAction }): CsfEntryChoice[] => {
    const root = rootAt(files, folder);
    return (root ? boxesOf(files, root) : []).flatMap((context) =>
      context.entries.map((entry) => {
        const actors = actorsFor(action, entry, context);
        return { ...entryJson(entry), actors, owesVerdict: owesVerdict(entry, entry.to) };
      }),
    );
  },

  'csf.tasks': ({ files }, { root: folder }: { root: string }): CsfTaskChoice[] => {
    const root = rootAt(files, folder);
    if (!root) return [];
    const tasks = tasksIn(contextOf(files, root, 'dev'));
    const requests = requestsFor(tasks, files, root);
    return tasks.map((task) => ({
      key: task.key,
      title: task.title,
      steps: stepsOn(task, requests.get(task)),
      isAccepted: isAccepted(requests.get(task)),
      brief: briefFileOf(task, files, root) ?? null,
    }));
  },
} satisfies Lookups;
