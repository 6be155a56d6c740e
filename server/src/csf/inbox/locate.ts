/** From what a caller wrote to the root and the entry that it means. */
import { Refusal, WrongCall } from '../../core/errors';
import { cannotRead } from '../../core/files/diskWriter';
import type { Files } from '../../core/files/files';
import { listOf, t } from '../../core/language';
import type { OperationContext } from '../../core/operation';
import { canonical, relative } from '../../core/paths';
import { TextFile } from '../../core/text/textFile';
import type { CsfBox } from '../api';
import { boxesOf, rootAbove, rootAt, rootsAmong, type Root } from '../model/root';
import type { ContextFile } from '../model/syntax/contextFile';
import type { Entry } from '../model/syntax/entry';
import { BOXES } from '../upstream/roles';

function rootNotFound(place: string): Refusal {
  return new Refusal(
    'root-not-found',
    t(
      `Found no cos-context.md or dev-context.md for ${place}. Name their folder, or create a CSF project.`,
      `没有为 ${place} 找到 cos-context.md 或 dev-context.md。请指定它们所在的目录，或创建 CSF 项目。`,
    ),
  ).withFlags('--root DIR | init csf');
}

export function existingPath(written: string, { cwd, files }: OperationContext): string {
  const path = canonical(written, cwd);
  if (files.kind(path)) return path;
  throw new WrongCall(t(`The path ${written} does not exist.`, `路径 ${written} 不存在。`));
}

export function refuseUnreadable(files: Files, path: string): void {
  const failure = files.failure(path);
  if (failure) throw cannotRead(path, failure);
}

export function readNamedFile(written: string, call: OperationContext): TextFile {
  const path = existingPath(written, call);
  refuseUnreadable(call.files, path);
  return call.files.read(path) ?? new TextFile(path, '');
}

/** The named root; else the only one at or below the working directory; else the nearest above. */
export async function locateRoot(named: string | undefined, call: OperationContext): Promise<Root> {
  const { files, cwd } = call;
  if (named !== undefined) {
    const root = rootAt(files, existingPath(named, call));
    if (root) return root;
    throw rootNotFound(named);
  }
  const below = rootsAmong(files, await call.discover(cwd));
  if (below.length > 1) {
    const roots = below.map(({ folder }) => relative(cwd, folder));
    const { en, zh } = listOf(roots);
    const text = t(
      `There are several CSF roots: ${en}. Name one as the root.`,
      `存在多个 CSF 根目录：${zh}。请指定其中一个。`,
    );
    throw new Refusal('root-ambiguous', text, { roots }).withFlags('--root DIR');
  }
  const root = below[0] ?? rootAbove(files, cwd);
  if (root) return root;
  throw rootNotFound(cwd);
}

/** The contexts that have an inbox. Throws for an unreadable context, whose inbox would otherwise look empty. */
export function readableBoxes(files: Files, root: Root): ContextFile[] {
  for (const path of BOXES.flatMap((box) => root.contexts[box] ?? [])) refuseUnreadable(files, path);
  return boxesOf(files, root);
}

interface EntryName {
  readonly box: CsfBox | undefined;
  readonly number: number;
}

export function parseId(id: string): EntryName {
  const [, name, digits] = /^(?:(cos|dev):)?(\d+)$/i.exec(id.normalize('NFKC').trim()) ?? [];
  if (digits !== undefined) return { box: BOXES.find((box) => box === name?.toLowerCase()), number: Number(digits) };
  throw new WrongCall(
    t(`"${id}" is no entry id. Write cos:7, dev:7 or 7.`, `“${id}”不是条目 ID。请写成 cos:7、dev:7 或 7。`),
  );
}

export function entryNotFound({ box, number }: EntryName): Refusal {
  const id = box ? `${box}:${number}` : `${number}`;
  return new Refusal('entry-not-found', t(`There is no entry ${id}.`, `不存在条目 ${id}。`)).withFlags('inbox list');
}

/** The box that holds an entry. An entry with a broken sentinel counts too, so that the refusal names the damage. */
export function locateBox(files: Files, root: Root, name: EntryName): CsfBox {
  const { box, number } = name;
  const holdsIt = ({ entries, unclosed, nestings, orphans }: ContextFile): boolean =>
    entries.some((entry) => entry.number === number) ||
    [...unclosed, ...orphans, ...nestings.map(({ outer }) => outer)].some(({ sentinel }) => sentinel.number === number);
  const [found, another] = readableBoxes(files, root).filter((context) =>
    box ? context.box === box : holdsIt(context),
  );
  if (!found) throw entryNotFound(name);
  if (!another) return found.box;
  throw entryAmbiguous(number);
}

export function entryAmbiguous(number: number): Refusal {
  return new Refusal(
    'entry-ambiguous',
    t(
      `Both inboxes have an entry ${number}. Write cos:${number} or dev:${number}.`,
      `两个收件箱都有条目 ${number}。请写成 cos:${number} 或 dev:${number}。`,
    ),
  );
}

export function entryIn({ entries, box }: ContextFile, number: number): Entry {
  const entry = entries.find((each) => each.number === number);
  if (entry) return entry;
  throw entryNotFound({ box, number });
}
