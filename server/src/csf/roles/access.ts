/** What a role may not touch at all. It is asked before a tool runs, so it reads the working files and needs no git. */
import type { Files } from '../../core/files/files';
import { t, type Text } from '../../core/language';
import type { CsfRole } from '../api';
import { foldersOf } from '../model/folders';
import { boxByName, rootOfContext, type Root } from '../model/root';
import { nameOf } from '../upstream/roles';
import { isClosedTo, rulingOn, type FilesZone } from './permissions';

/** The zone that holds a path, if that zone is closed to the role. `roots` are in path order. */
function closedZone(files: Files, roots: readonly Root[], role: CsfRole, path: string): FilesZone | undefined {
  const judges = roots.map((root) => ({ root, folders: foldersOf(files, root) }));
  const box = rootOfContext(files, path) && boxByName(path);
  const zone = rulingOn({ role, path, box }, judges)?.zone;
  return zone && isClosedTo(role, zone) ? zone : undefined;
}

/** Why a role may not write a file, if so. A context is never refused here, since each role may write some of it. */
export function whyNotWrite(files: Files, roots: readonly Root[], role: CsfRole, path: string): Text | undefined {
  const zone = closedZone(files, roots, role, path);
  if (!zone) return undefined;
  const name = nameOf(role);
  const writer = nameOf(zone.writers.at(-1) ?? 'owner');
  return t(
    `${name} may not change this file: it is part of ${zone.what.en}. Send ${writer} an assign that asks for the change.`,
    `${name} 不能改动此文件：它属于${zone.what.zh}。请给 ${writer} 发一条 assign，由对方来改。`,
  );
}

export function whyNotRead(files: Files, roots: readonly Root[], role: CsfRole, path: string): Text | undefined {
  if (!closedZone(files, roots, role, path)?.isRaw) return undefined;
  return t(
    'Dev may not read this file: it is raw business material (隔断原则). Send CoS an assign that asks for what the task brief lacks.',
    'Dev 不能阅读此文件：它属于原始业务材料（隔断原则）。任务书缺什么，请给 CoS 发一条 assign 索取。',
  );
}
