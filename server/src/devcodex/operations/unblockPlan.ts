/** The quick fixes of the files that block a plan: the same as those of their findings. */
import { Type } from '@sinclair/typebox';
import { applyChanges, basisOf } from '../../core/checking/fixer';
import { Refusal } from '../../core/errors';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { child } from '../../core/paths';
import type { Fix } from '../../core/rules/rule';
import { catalogOf, missingFiles } from '../model/documents/catalog';
import { resolvedFiles } from '../model/documents/resolved';
import { tierFromReadme } from '../model/documents/tier';
import { determineProject } from '../model/layout/determine';
import type { Target } from '../model/layout/target';
import { cataloguing, creating } from '../rules/catalog';
import { README } from '../upstream/standardFiles';

/** Undefined for a file that blocks no plan now. */
export function remedyFor(files: Files, target: Target, name: string): Fix | undefined {
  const resolved = resolvedFiles(files, target);
  const tier = tierFromReadme(files, target, resolved);
  const catalog = catalogOf(files, target, tier);
  if (missingFiles(files, target, catalog).some((entry) => entry.name === name)) return creating(target, name, tier);
  const file = resolved.get(name);
  const readme = resolved.get(README);
  if (!file || !readme || catalog.has(name)) return undefined;
  const beside = child(file.layer.folder, README);
  return cataloguing(files, files.kind(beside) ? beside : readme.path, name)[0];
}

export const unblockPlan = defineOperation({
  name: 'plan unblock',
  editorOnly: true,
  summary: t(
    'Catalogue an unclassified file, or create a missing one.',
    '将未分类的文件加入文件目录，或创建缺失的文件。',
  ),
  effect: 'writes',
  input: Type.Object({ project: Type.String(), file: Type.String() }),
  parameters: {
    project: { description: t("the plan's project", '计划所属的项目') },
    file: { description: t('the name of the file', '文件名') },
  },
  async run({ project, file }, { files, writer, cwd }): Promise<{ readonly changed: readonly string[] }> {
    const fix = remedyFor(files, determineProject(files, cwd, { project }), file);
    if (!fix) {
      const text = t(`${file} no longer blocks a plan. Plan again.`, `${file} 已不再阻塞计划。请重新生成计划。`);
      throw new Refusal('outdated', text);
    }
    await applyChanges(writer, fix.changes, basisOf(files, fix.changes));
    return { changed: fix.changes.map(({ path }) => path) };
  },
  format: ({ changed }) => changed.join('\n'),
});
