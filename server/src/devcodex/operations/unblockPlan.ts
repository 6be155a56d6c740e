import { Type } from '@sinclair/typebox';
import { applyChanges, basisOf } from '../../core/checking/fixer';
import { Refusal } from '../../core/errors';
import { t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { determineProject } from '../model/layout/determine';
import { remedyFor } from '../rules/blockers';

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
