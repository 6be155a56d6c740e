/** A task's `task.json`: the names by which it is found. */
import { query, type Query } from '../../core/files/files';
import { jsonTooDeepAt } from '../../core/json/document';
import { t, type Text } from '../../core/language';
import { numberAt, parseObject, stringAt, stringsAt, timeAt, type Fields } from '../model/fields';
import { valueDigest } from '../model/valueDigest';
import { OLDEST_RELEASE, RELEASES, type Release } from '../upstream/releases';

export interface Identity {
  readonly taskId: string;
  readonly displayName: string;
  readonly aliases: readonly string[];
  /** The oldest release that writes this format. */
  readonly release: Release;
  /** `KIND/FOLDER`, in the format that records where the task was made. */
  readonly madeIn: string | undefined;
}

/** A task's identity, or its fault as a clause. With no `task.json` both are absent, and the folder names the task. */
export interface IdentityReading {
  readonly identity?: Identity;
  readonly fault?: Text;
}

/** What names are compared by. Like DevCodex, it lowers only ASCII letters. */
export function nameKey(name: string): string {
  const words = name.normalize('NFKC').trim().split(/\s+/);
  return words.join(' ').replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

const UUID = /^[\da-f]{8}-[\da-f]{4}-[1-8][\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/i;

/** The first key that is missing, or has a value that DevCodex refuses. */
function faultyKey(fields: Fields, release: Release): string | undefined {
  const { identityDigest, ...content } = fields;
  const name = nameKey(stringAt(fields, 'displayName') ?? '');
  const aliases = Array.isArray(fields.aliases) ? fields.aliases : [undefined];
  const aliasKeys = aliases.map((alias) => (typeof alias === 'string' ? nameKey(alias) : ''));
  const revision = numberAt(fields, 'identityRevision') ?? 0;
  const isSound = {
    taskId: UUID.test(stringAt(fields, 'taskId') ?? ''),
    displayName: name !== '',
    aliases: !aliasKeys.includes('') && !aliasKeys.includes(name) && new Set(aliasKeys).size === aliasKeys.length,
    createdAt: timeAt(fields, 'createdAt') !== undefined,
    ...(release === OLDEST_RELEASE
      ? { identityRevision: Number.isInteger(revision) && revision >= 1 }
      : { identityDigest: identityDigest === valueDigest(content) }),
  };
  return Object.entries(isSound).find(([, holds]) => !holds)?.[0];
}

export function keyFault(key: string): Text {
  return t(`its "${key}" is missing or wrong`, `其“${key}”缺失或有误`);
}

export const identityAt: Query<IdentityReading> = query((files, path) => {
  if (files.kind(path) === undefined) return {};
  const text = files.read(path)?.text ?? '';
  const fields = jsonTooDeepAt(text) === undefined ? parseObject(text) : undefined;
  if (!fields) return { fault: files.failure(path)?.reason ?? t('it is not a JSON object', '它不是 JSON 对象') };
  const release = RELEASES.find(({ tasks }) => tasks.identity === fields.schemaVersion);
  if (!release) return { fault: keyFault('schemaVersion') };
  const key = faultyKey(fields, release);
  if (key !== undefined) return { fault: keyFault(key) };
  const identity = {
    taskId: stringAt(fields, 'taskId') ?? '',
    displayName: stringAt(fields, 'displayName') ?? '',
    aliases: stringsAt(fields, 'aliases') ?? [],
    release,
    madeIn: stringAt(fields, 'taskRootRelative'),
  };
  return { identity };
});
