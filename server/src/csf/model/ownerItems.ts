/** Owner's inbox: free-form matters, each an unindented list item. */
import { query } from '../../core/files/files';
import { listItems, type ListItem } from './listItems';
import type { ScannedLine } from './syntax/lines';
import { linesAt } from './workspaceFiles';

export interface OwnerItem extends ListItem {
  /** Such as `owner:2`. Ticked items keep their number, so that ticking one renames no other. */
  readonly id: string;
  readonly subject: string;
  /** Such as `assign-Dev→Owner`, when a command sent it. */
  readonly route: string | undefined;
}

export function ownerItemsIn(lines: readonly ScannedLine[]): OwnerItem[] {
  return listItems(lines)
    .filter(({ indent }) => indent === 0)
    .map((item, index) => {
      const [, route, subject = item.text] = /^(\S{1,40}(?:→|->) ?Owner) ?[/／] ?(.+)$/i.exec(item.text) ?? [];
      return { ...item, id: `owner:${index + 1}`, subject, route };
    });
}

export const ownerItemsAt = query((files, path) => ownerItemsIn(linesAt(files, path)));

export const openOwnerItemsAt = query((files, path) => ownerItemsAt(files, path).filter(({ isTicked }) => !isTicked));
