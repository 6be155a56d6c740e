/** What the client's pickers offer. */
import type { Lookups } from '../../core/features';
import type { CsfAction, CsfEntryChoice, CsfRootChoice } from '../api';
import { actorsFor } from '../features/offers';
import { owesVerdict } from '../inbox/refusals';
import { entryJson } from '../inbox/summaries';
import { boxesOf, rootAt, rootsAmong } from '../model/root';
import { placeOf } from './inboxView';

export const LOOKUPS = {
  'csf.roots': ({ files, paths }): CsfRootChoice[] =>
    rootsAmong(files, paths).map((root) => ({
      root: root.folder,
      label: placeOf(files, root.folder),
      boxes: boxesOf(files, root).map(({ box }) => box),
    })),

  'csf.entries': ({ files }, { root: folder, action }: { root: string; action: CsfAction }): CsfEntryChoice[] => {
    const root = rootAt(files, folder);
    return (root ? boxesOf(files, root) : []).flatMap((context) =>
      context.entries.map((entry) => {
        const actors = actorsFor(action, entry, context);
        return { ...entryJson(entry), actors, owesVerdict: owesVerdict(entry, entry.to) };
      }),
    );
  },
} satisfies Lookups;
