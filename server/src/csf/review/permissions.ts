/** Who may write what. The first row that matches a path decides. */
import { t, type Text } from '../../core/language';
import { basename, isInside, relative } from '../../core/paths';
import type { CsfBox, CsfRole } from '../api';
import type { Folders } from '../model/folders';
import { isInClarityStore, WORKSPACE_NAMES } from '../model/root';

export type Zone =
  /** The other AI role may write only some sections. */
  | { readonly kind: 'context'; readonly box: CsfBox }
  /** The AI roles may only add to it. */
  | { readonly kind: 'owner-inbox' }
  | { readonly kind: 'files'; readonly writers: readonly CsfRole[]; readonly what: Text };

const OPEN: Zone = { kind: 'files', writers: ['owner', 'cos', 'dev'], what: t('open to all', '人人可写的文件') };
const CLARITY: Zone = { kind: 'files', writers: ['owner'], what: t("Clarity's private store", 'Clarity 的内部数据') };
const CODE: Zone = { kind: 'files', writers: ['dev'], what: t('the code folders', '代码目录') };
const notForDev = (what: Text): Zone => ({ kind: 'files', writers: ['owner', 'cos'], what });
const RAW = notForDev(t('raw business material (隔断原则)', '原始业务材料（隔断原则）'));
const RECORDS = notForDev(t("the protocol or CoS's records", '协作规范或 CoS 的记录'));
const DOCS = notForDev(t('the design documents', '设计文档'));

const COS_FOLDERS = /^(?:core|protocols|knowledge|triplets|scenarios|staging)\//;

/** The length of the longest folder that holds the path, or -1. */
function matchLength(path: string, folders: readonly string[]): number {
  return folders.reduce((longest, folder) => (isInside(path, folder) ? Math.max(longest, folder.length) : longest), -1);
}

/** `box` is given when the path is one of the root's contexts. */
export function zoneOf(path: string, box: CsfBox | undefined, root: string, folders: Folders): Zone {
  const fromRoot = relative(root, path).toLowerCase();
  const isWorkspaceFile = (name: string): boolean => fromRoot === `workspace/${name.toLowerCase()}`;
  const isSessionLog = isInside(path, folders.logs.cos);
  if (isInClarityStore(path)) return CLARITY;
  if (matchLength(path, folders.raw) >= 0) return RAW;
  if (box) return { kind: 'context', box };
  if (isWorkspaceFile(WORKSPACE_NAMES.bugs) || (isSessionLog && /^devlog-.*\.md$/i.test(basename(path)))) return OPEN;
  if (isWorkspaceFile(WORKSPACE_NAMES.owner)) return { kind: 'owner-inbox' };
  if (isWorkspaceFile(WORKSPACE_NAMES.notes) || isSessionLog || COS_FOLDERS.test(fromRoot)) return RECORDS;
  const docs = matchLength(path, folders.docs);
  const code = matchLength(path, folders.code);
  if (docs >= 0 && docs >= code) return DOCS;
  return code >= 0 ? CODE : OPEN;
}
