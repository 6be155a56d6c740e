import { Type } from '@sinclair/typebox';
import { t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { determineProject } from '../model/layout/determine';
import type { DevcodexLoad } from '../plans/api';
import { BUDGET_RANGE, DEFAULT_BUDGET, FULL_READ_BUDGET } from '../plans/loading/budget';
import { formatLoad } from '../plans/loading/format';
import { runLoad } from '../plans/loading/load';
import { loadRequestOf } from '../plans/loading/request';
import { sizeOf, sourceRefsOf } from '../plans/planning/baseline';
import { configBody } from '../plans/sources';
import { isConfigName } from '../upstream/names';

export const loadSelected = defineOperation({
  name: 'plan load',
  editorOnly: true,
  summary: t(
    "Load files with an agent's usual budget, or with enough for the first of them.",
    '按 Agent 通常的预算加载文件；第一个文件更大时，则按它的大小。',
  ),
  effect: 'writes',
  input: Type.Object({
    project: Type.String(),
    plan: Type.Optional(Type.String()),
    files: Type.Array(Type.String()),
    isFullRead: Type.Boolean(),
  }),
  parameters: {
    project: { description: t("the plan's project", '计划所属的项目') },
    plan: { description: t('one of our plans; with none, nothing is recorded', '本工具的计划；未给出则不作记录') },
    files: { description: t('the files to load, by name', '要加载的文件名') },
    isFullRead: { description: t('whether the plan is a full read', '计划是否为全量读取') },
  },
  run({ project, plan, files: names, isFullRead }, context): Promise<DevcodexLoad> {
    const { files, cwd } = context;
    const target = determineProject(files, cwd, { project });
    const [first = ''] = names;
    const needed = isConfigName(first)
      ? Buffer.byteLength(configBody(files, target, first))
      : sizeOf(sourceRefsOf(files, target, first));
    const maxBytes = Math.min(Math.max(needed, isFullRead ? FULL_READ_BUDGET : DEFAULT_BUDGET), BUDGET_RANGE.maximum);
    return runLoad(loadRequestOf({ project, plan, unbound: plan === undefined, files: names, maxBytes }), context);
  },
  format: formatLoad,
});
