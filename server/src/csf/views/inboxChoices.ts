/** What the client must know of an inbox before the user types. */
import type { Files } from '../../core/files/files';
import type { CsfBox, CsfInboxChoice } from '../api';
import { titleOf } from '../features/describe';
import { countsOf } from '../inbox/summaries';
import { boxesOf, rootAt } from '../model/root';
import { limitOf } from '../model/settings';
import { isActive } from '../model/syntax/entry';

export function inboxChoices(files: Files, folder: string, only: CsfBox | undefined): CsfInboxChoice[] {
  const root = rootAt(files, folder);
  const contexts = (root ? boxesOf(files, root) : []).filter(({ box }) => box === (only ?? box));
  return contexts.map((context) => {
    const { box, file, inboxes, damage, entries } = context;
    return {
      box,
      file: file.path,
      line: ((inboxes[0]?.heading ?? inboxes[0]?.first)?.index ?? 0) + 1,
      damagedLine: damage ? damage.index + 1 : null,
      limit: limitOf(files, folder),
      active: entries
        .filter(isActive)
        .map((entry) => ({ id: entry.id, title: titleOf(entry), canBeHeld: entry.header !== undefined })),
      toSweep: countsOf(context).toSweep,
    };
  });
}
