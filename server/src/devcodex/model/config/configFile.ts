import { Refusal } from '../../../core/errors';
import { query, type Files, type Query } from '../../../core/files/files';
import { parseJson, type JsonDocument, type JsonNode } from '../../../core/json/document';
import type { Schema } from '../../../core/json/schema';
import { t, type Text } from '../../../core/language';
import { basename, child, relative } from '../../../core/paths';
import type { TextFile } from '../../../core/text/textFile';
import { CONFIG_SCHEMA } from '../../upstream/configSchema';
import { LOCAL_SCHEMA } from '../../upstream/localSchema';
import { LOCAL_CONFIG, type ConfigName } from '../../upstream/names';
import { layersOf, type Target } from '../layout/target';

/** A parsed configuration file, or the parsed layout marker. */
export interface JsonFile {
  readonly file: TextFile;
  readonly document: JsonDocument;
  /** The root, if the text is strict JSON and that is an object. Without it, the file counts as absent. */
  readonly object: JsonNode | undefined;
}

export const jsonFileAt: Query<JsonFile | undefined> = query((files, path) => {
  const file = files.read(path);
  if (!file) return undefined;
  const document = parseJson(file.text);
  return { file, document, object: !document.fault && document.root?.type === 'object' ? document.root : undefined };
});

export function schemaOfFile(path: string): Schema {
  return basename(path) === LOCAL_CONFIG ? LOCAL_SCHEMA : CONFIG_SCHEMA;
}

/** Why a configuration file that exists cannot be used, as a clause. */
export function flawOf(files: Files, path: string): Text | undefined {
  const json = jsonFileAt(files, path);
  if (!json) return files.kind(path) === 'directory' ? undefined : files.failure(path)?.reason;
  const { fault, tooDeep } = json.document;
  if (fault) {
    const line = json.file.positionAt(fault.span.start).line + 1;
    return t(`on line ${line}, ${fault.reason.en}`, `第 ${line} 行，${fault.reason.zh}`);
  }
  if (tooDeep) return t('it nests too deeply', '嵌套过深');
  return json.object ? undefined : t('its root is no object', '根节点不是对象');
}

/** Refuses with `PROFILE_CONFIG_INVALID` when a layer has this file and it cannot be used. */
export function requireSoundConfig(files: Files, target: Target, name: ConfigName, cwd: string): void {
  for (const { folder } of layersOf(target)) {
    const flaw = flawOf(files, child(folder, name));
    if (!flaw) continue;
    const file = relative(cwd, child(folder, name));
    const text = t(`${file} cannot be used: ${flaw.en}. Mend it first.`, `无法使用 ${file}：${flaw.zh}。请先修正。`);
    throw new Refusal('PROFILE_CONFIG_INVALID', text, { file });
  }
}
