/** Finding one of Owner's items, and ticking it. */
import { Refusal } from '../../core/errors';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import type { OperationContext } from '../../core/operation';
import type { CsfOwnerItemJson, CsfRole } from '../api';
import { refuseUnreadable } from '../inbox/locate';
import { ownerItemsAt, ownerItemsIn, type OwnerItem } from '../model/ownerItems';
import { workspacePath, type Root } from '../model/root';
import { scanLines } from '../model/syntax/lines';

/** The id of one of Owner's items in its usual spelling, such as `owner:2`. Undefined for any other id. */
export function ownerItemId(written: string): string | undefined {
  const [, digits] = /^owner:(\d+)$/i.exec(written.normalize('NFKC').trim()) ?? [];
  return digits === undefined ? undefined : `owner:${Number(digits)}`;
}

export function ownerItemJson({ id, line, subject }: OwnerItem): CsfOwnerItemJson {
  return { id, line: line.index + 1, subject };
}

/** Owner's items. Throws if the file cannot be read, because the inbox would otherwise look empty. */
export function readableOwnerItems(files: Files, root: Root): OwnerItem[] {
  const path = workspacePath(files, root, 'owner');
  refuseUnreadable(files, path);
  return ownerItemsAt(files, path);
}

export function ownerItemIn(items: readonly OwnerItem[], id: string): OwnerItem {
  const item = items.find((each) => each.id === id);
  if (item) return item;
  throw new Refusal('entry-not-found', t(`Owner's inbox has no item ${id}.`, `Owner 的收件箱中没有事项 ${id}。`));
}

export async function tickOwnerItem(
  id: string,
  role: CsfRole,
  root: Root,
  { files, writer }: OperationContext,
): Promise<void> {
  if (role !== 'owner')
    throw new Refusal('wrong-role', t("Only Owner ticks Owner's items.", '只有 Owner 可以勾选 Owner 的事项。'));
  ownerItemIn(readableOwnerItems(files, root), id);
  await writer.edit(workspacePath(files, root, 'owner'), (file) => {
    const { isTicked, tick } = ownerItemIn(ownerItemsIn(scanLines(file)), id);
    if (isTicked) throw new Refusal('entry-closed', t(`${id} is ticked already.`, `${id} 已经勾选。`));
    return [tick];
  });
}
