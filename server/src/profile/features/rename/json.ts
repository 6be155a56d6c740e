/** The JSON files that a rename must follow into: the host's configs, and a profile's tests. */
import { Refusal } from '../../../core/errors';
import type { Files } from '../../../core/files/files';
import { allProperties, parseJson, spanOf, type JsonNode, type JsonProperty } from '../../../core/json/document';
import { t, type Text } from '../../../core/language';
import { relative } from '../../../core/paths';
import type { FileEdit } from '../../edits/fileEdit';
import { configPath } from '../../workspace/config';
import { profileInEffect } from '../../workspace/catalog';
import { placeOf } from '../../workspace/roots';
import { summaryOf } from '../../workspace/summary';
import { projectNames } from '../../workspace/targets';

export function cannotRename(reason: Text): Refusal {
  return new Refusal('cannot-rename', t(`Not renamed: ${reason.en}`, `未重命名：${reason.zh}`));
}

export function shownPath(files: Files, path: string): string {
  return relative(files.workingFolder(path), path);
}

/** The config files whose entries under the profile's key belong to this file, because it is in effect there. */
export function configsOf(files: Files, path: string): string[] {
  const place = placeOf(files, path);
  const { key } = summaryOf(files, path);
  return ['', ...projectNames(files, place)]
    .filter((project) => (profileInEffect(files, place, key, project)?.path ?? path) === path)
    .filter((project) => place.source !== 'user' || profileInEffect(files, place, key, project) !== undefined)
    .map((project) => configPath(place, project));
}

/** Parses a JSON file. A missing or broken file gives undefined, but a broken one that may hold `name` refuses. */
export function jsonHolding(
  files: Files,
  path: string,
  name: string,
  options?: { comments: true },
): JsonNode | undefined {
  const file = files.read(path);
  const { root, fault, tooDeep } = parseJson(file?.text ?? '', options);
  const isUnreadable = files.failure(path) !== undefined || ((fault ?? tooDeep) && file?.text.includes(name));
  if (!isUnreadable) return fault ? undefined : root;
  const shown = shownPath(files, path);
  throw cannotRename(t(`${shown} cannot be read as JSON. Mend it first.`, `无法将 ${shown} 读取为 JSON。请先修正。`));
}

/** The properties at a path of keys. A key may be written twice, and `*` stands for any key or item. */
export function propertiesAt(node: JsonNode | undefined, [key, ...rest]: readonly string[]): JsonProperty[] {
  if (key === '*' && node?.type === 'array') return (node.children ?? []).flatMap((item) => propertiesAt(item, rest));
  const found = allProperties(node).filter(({ name }) => key === '*' || name === key);
  return rest.length === 0 ? found : found.flatMap(({ value }) => propertiesAt(value, rest));
}

export function setJsonString(path: string, node: JsonNode, text: string): FileEdit {
  return { ...spanOf(node), path, text: JSON.stringify(text) };
}

/** Renames the last key of a path, and touches no other byte. Refuses if the object already has the new key. */
export function renameJsonKey(
  files: Files,
  { path, root }: { readonly path: string; readonly root: JsonNode | undefined },
  keys: readonly string[],
  newName: string,
): FileEdit[] {
  const found = propertiesAt(root, keys);
  const isTaken = found.some(({ node }) => allProperties(node.parent).some(({ name }) => name === newName));
  if (!isTaken) return found.map(({ key }) => setJsonString(path, key, newName));
  const shown = shownPath(files, path);
  throw cannotRename(
    t(`${shown} already has an entry "${newName}". Remove it first.`, `${shown} 中已有“${newName}”条目。请先删除它。`),
  );
}
