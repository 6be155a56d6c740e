import { Type } from '@sinclair/typebox';
import { Refusal } from '../../core/errors';
import { parseJson, propertyAt, valueOf } from '../../core/json/document';
import { t } from '../../core/language';
import { defineOperation, type OperationContext } from '../../core/operation';
import { child, relative } from '../../core/paths';
import type { DevcodexOverride } from '../api';
import { jsonFileAt, requireSoundConfig } from '../model/config/configFile';
import { showPath } from '../model/config/display';
import { addMissing, nested } from '../../core/json/edits';
import { resolvedFiles } from '../model/documents/resolved';
import { determineProject } from '../model/layout/determine';
import { targetAt } from '../model/layout/places';
import { baseTarget, type Target } from '../model/layout/target';
import { isConfigName, LOCAL_CONFIG, type ConfigName } from '../upstream/names';

function notInBase(item: string): Refusal {
  return new Refusal(
    'not-in-base',
    t(`The base has no ${item}, so there is nothing to override.`, `base 中没有 ${item}，无可覆盖。`),
  );
}

async function copyFile({ files, writer }: OperationContext, target: Target, name: string): Promise<DevcodexOverride> {
  const source = resolvedFiles(files, baseTarget(target.home)).get(name);
  const file = source && files.read(source.path);
  if (!file) throw notInBase(name);
  const path = child(target.own.folder, name);
  return { path, line: 1, copied: await writer.create(path, file.raw) };
}

async function copyKey(
  { files, writer, cwd }: OperationContext,
  target: Target,
  name: ConfigName,
  key: readonly string[],
): Promise<DevcodexOverride> {
  requireSoundConfig(files, target, name, cwd);
  // Copies a local extension whole, because each local file must be valid by itself, and half an extension is not.
  const keys = name === LOCAL_CONFIG && key[0] === 'extensions' ? key.slice(0, 2) : key;
  const source = propertyAt(jsonFileAt(files, child(baseTarget(target.home).own.folder, name))?.object, ...keys);
  if (!source) throw notInBase(showPath(key));
  const path = child(target.own.folder, name);
  const wanted = nested(keys, valueOf(source.value));
  let copied = await writer.create(path, `${JSON.stringify(wanted, null, 2)}\n`);
  if (!copied) {
    await writer.edit(path, (file) => {
      const { root, fault } = parseJson(file.text);
      const edits = root?.type === 'object' && !fault ? addMissing(file, root, wanted) : [];
      copied = edits.length > 0;
      return edits;
    });
  }
  const { file, object } = jsonFileAt(files, path) ?? {};
  return { path, line: (file?.positionAt(propertyAt(object, ...key)?.key.offset ?? 0).line ?? 0) + 1, copied };
}

export const override = defineOperation({
  name: 'devcodex override',
  editorOnly: true,
  summary: t(
    'Copy a key or a file of the base into a project. What the project has stays.',
    '把 base 中的键或文件复制到项目中。项目已有的内容保持不变。',
  ),
  effect: 'writes',
  input: Type.Object(
    { project: Type.String(), file: Type.String(), key: Type.Optional(Type.Array(Type.String(), { minItems: 1 })) },
    { additionalProperties: false },
  ),
  parameters: {
    project: { description: t('the project', '项目名') },
    file: { description: t('the name of a file of the base', 'base 中的文件名') },
    key: { description: t('for a configuration, the path of keys', '配置文件中键的路径') },
  },
  run({ project, file, key = [] }, context): Promise<DevcodexOverride> {
    const { files, cwd } = context;
    const target = determineProject(files, cwd, { project });
    if (!target.base || !targetAt(files, target.own.folder)) {
      const folder = relative(cwd, target.own.folder);
      throw new Refusal(
        'PROJECT_NAMESPACE_INVALID',
        t(`DevCodex would not read ${folder} as an overlay.`, `DevCodex 不会把 ${folder} 当作 overlay 读取。`),
      );
    }
    return isConfigName(file) ? copyKey(context, target, file, key) : copyFile(context, target, file);
  },
  format: ({ path, line }) => `${path}:${line}`,
});
