import { Type } from '@sinclair/typebox';
import { applyChanges, basisOf } from '../../core/checking/fixer';
import { Refusal } from '../../core/errors';
import { t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { determineProject } from '../model/layout/determine';
import type { DevcodexUnblocked } from '../plans/api';
import { blockersOf } from '../rules/blockers';

export const unblockPlan = defineOperation({
  name: 'plan unblock',
  editorOnly: true,
  summary: t(
    'Catalogue an unclassified file, or create a missing one.',
    '将未分类的文件加入文件目录，或创建缺失的文件。',
  ),
  effect: 'writes',
  input: Type.Object({ project: Type.String(), file: Type.Optional(Type.String()) }),
  parameters: {
    project: { description: t("the plan's project", '计划所属的项目') },
    file: { description: t('the name of the file; by default all that block', '文件名；默认处理所有造成阻塞的文件') },
  },
  async run({ project, file }, { files, writer, cwd }): Promise<DevcodexUnblocked> {
    const target = determineProject(files, cwd, { project });
    const names = blockersOf(files, target).flatMap(({ name }) => (file === undefined || name === file ? name : []));
    if (file !== undefined && names.length === 0) {
      throw new Refusal('outdated', t(`${file} no longer blocks a plan.`, `${file} 已不再阻塞计划。`));
    }
    const changed = new Set<string>();
    for (const name of names) {
      // Each fix changes what the next one must do, and may have done it already.
      const changes = blockersOf(files, target).find((blocker) => blocker.name === name)?.remedy?.changes ?? [];
      await applyChanges(writer, changes, basisOf(files, changes));
      for (const { path } of changes) changed.add(path);
    }
    return { changed: [...changed], remaining: blockersOf(files, target).map(({ name }) => name) };
  },
  format: ({ changed }) => changed.join('\n'),
});
