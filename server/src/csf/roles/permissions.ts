/** Who may write what. The first row that matches a path decides. */
import { t, type Text } from '../../core/language';
import { basename, child, isInside, relative } from '../../core/paths';
import type { CsfBox, CsfRole } from '../api';
import type { Folders } from '../model/folders';
import {
  isInClarityStore,
  SESSION_COUNTER,
  WORKSPACE_FOLDERS,
  WORKSPACE_NAMES,
  workspaceFileAt,
  type Root,
} from '../model/root';

/** Files that a role may write whole, or not at all. */
export interface FilesZone {
  readonly kind: 'files';
  readonly writers: readonly CsfRole[];
  readonly what: Text;
  /** The folder of code, documents or raw material that holds the path. */
  readonly folder?: string;
  /** Raw material, which Dev may not read either. */
  readonly isRaw?: boolean;
}

export type Zone =
  /** A context, of which the other AI role may write only some sections. */
  | { readonly kind: 'context'; readonly box: CsfBox }
  /** Owner's inbox, to which the AI roles may only add. */
  | { readonly kind: 'owner-inbox' }
  | FilesZone;

/** A root, with the folders by which it judges. */
export interface Judge {
  readonly root: Root;
  readonly folders: Folders;
}

function zone(writers: readonly CsfRole[], what: Text): FilesZone {
  return { kind: 'files', writers, what };
}

const OPEN = zone(['owner', 'cos', 'dev'], t('open to all', '人人可写的文件'));
const CLARITY = zone(['owner'], t("Clarity's private store", 'Clarity 的内部数据'));
const CODE = zone(['dev'], t('the code folders', '代码目录'));
const RAW = zone(['owner', 'cos'], t('raw business material (隔断原则)', '原始业务材料（隔断原则）'));
const RECORDS = zone(['owner', 'cos'], t("the protocol or CoS's records", '协作规范或 CoS 的记录'));
const DOCS = zone(['owner', 'cos'], t('the design documents', '设计文档'));

const COS_FOLDERS = ['core', 'protocols', 'knowledge', 'triplets', 'scenarios', 'staging'];

function longestHolder(path: string, folders: readonly string[]): string | undefined {
  return folders.filter((folder) => isInside(path, folder)).sort((a, b) => b.length - a.length)[0];
}

/** The zone that a path belongs to. `box` is given when the path is a context. */
function zoneOf(path: string, box: CsfBox | undefined, { root, folders }: Judge): Zone {
  const fromRoot = relative(root.folder, path).toLowerCase();
  const workspaceFile = workspaceFileAt(root.folder, path);
  const isSessionLog = isInside(path, folders.logs.cos);
  const raw = longestHolder(path, folders.raw);
  if (isInClarityStore(path)) return CLARITY;
  if (raw !== undefined) return { ...RAW, folder: raw, isRaw: true };
  if (box) return { kind: 'context', box };
  if (workspaceFile === 'bugs' || fromRoot === SESSION_COUNTER) return OPEN;
  if (isSessionLog && /^devlog-.*\.md$/i.test(basename(path))) return OPEN;
  if (workspaceFile === 'owner') return { kind: 'owner-inbox' };
  const isCosFolder = COS_FOLDERS.some((name) => fromRoot.startsWith(`${name}/`));
  if (workspaceFile === 'notes' || isSessionLog || isCosFolder) return RECORDS;
  const docs = longestHolder(path, folders.docs);
  const code = longestHolder(path, folders.code);
  if (docs !== undefined && docs.length >= (code?.length ?? 0)) return { ...DOCS, folder: docs };
  return code === undefined ? OPEN : { ...CODE, folder: code };
}

export function isClosedTo(role: CsfRole, zone: Zone): zone is FilesZone {
  return zone.kind === 'files' && !zone.writers.includes(role);
}

/** Substrings for a quick test: every path closed to an AI role holds one, in some letter case. Open paths may too. */
export function placesClosedTo(role: CsfBox, { root, folders }: Judge): string[] {
  const notes = WORKSPACE_FOLDERS.map((name) => `${name}/${WORKSPACE_NAMES.notes}`);
  const records = [...COS_FOLDERS, ...notes].map((name) => child(root.folder, name));
  return [
    '/csf-clarity/',
    ...(role === 'cos' ? folders.code : [...folders.raw, ...folders.docs, folders.logs.cos, ...records]),
  ];
}

export interface Ruling extends Judge {
  readonly zone: Zone;
}

export interface Question {
  readonly role: CsfRole;
  readonly path: string;
  /** Given when the path is a context. */
  readonly box: CsfBox | undefined;
  /** The folder of the root that the user named. */
  readonly named?: string;
}

/**
 * Picks the root that judges a path, and the path's zone there. It is the deepest root that holds the path, else the
 * named root, else any root that forbids it by a rule of its own, else the first. `judges` are in path order.
 */
export function rulingOn({ role, path, box, named }: Question, judges: readonly Judge[]): Ruling | undefined {
  const by = (judge: Judge): Ruling => ({ ...judge, zone: zoneOf(path, box, judge) });
  const chosen =
    judges.findLast(({ root }) => isInside(path, root.folder)) ?? judges.find(({ root }) => root.folder === named);
  if (chosen) return by(chosen);
  const rulings = judges.map(by);
  const [first] = rulings;
  // Defaults, and settings that a root shares with the first root, do not count as a rule of its own.
  const forbidsByOwnRule = ({ zone, folders }: Ruling): boolean =>
    isClosedTo(role, zone) &&
    (folders.project !== first?.folders.project || folders.declared.some((folder) => folder === zone.folder));
  return rulings.find(forbidsByOwnRule) ?? first;
}
