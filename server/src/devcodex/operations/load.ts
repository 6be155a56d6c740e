import { t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { DEFAULT_BUDGET, FULL_READ_BUDGET } from '../plans/loading/budget';
import { formatLoad } from '../plans/loading/format';
import { runLoad } from '../plans/loading/load';
import { LoadInput, loadRequestOf } from '../plans/loading/request';

export const load = defineOperation({
  name: 'load',
  tool: 'devcodex_load',
  summary: t(
    'Print profile files, or sections of them, under a plan, and note on its receipt what was delivered.',
    '按计划输出 Profile 文件或其中的章节，并在回执中记录已交付的内容。',
  ),
  effect: 'writes',
  input: LoadInput,
  // Agents may share a workspace, so the newest plan need not be the caller's.
  toolRequiresOneOf: ['contextBinding', 'unbound'],
  parameters: {
    files: { positional: true, value: 'FILE', description: t('the files to load, by name', '要加载的文件名') },
    project: { value: 'PROJECT', description: t('the project, or "workspace"', '项目名，或“workspace”') },
    plan: {
      only: 'cli',
      value: 'ID',
      description: t("load under this plan, not the project's newest", '使用此计划，而非项目最新的计划'),
    },
    contextBinding: {
      flag: 'binding',
      value: 'JSON',
      description: t("the plan's contextBinding, unchanged", '计划的 contextBinding，原样传入'),
    },
    unbound: {
      description: t('read whole files with no plan, and record nothing', '不依赖计划读取完整文件，且不作记录'),
    },
    maxBytes: {
      value: 'N',
      description: t(
        `the budget for all text: ${DEFAULT_BUDGET} by default, ${FULL_READ_BUDGET} for a full load`,
        `全部正文的字节预算：默认 ${DEFAULT_BUDGET}，全量加载时为 ${FULL_READ_BUDGET}`,
      ),
    },
    full: {
      description: t(
        'without files, load all selected ones; needs a reason',
        '未指定文件时加载全部已选文件；须说明理由',
      ),
    },
    reason: { value: 'TEXT', description: t('why a full load is needed', '全量加载的理由') },
    section: { only: 'cli', value: 'FILE#HEADING', description: t('a required section', '必需的章节') },
    optionalSection: { only: 'cli', value: 'FILE#HEADING', description: t('an optional section', '可选的章节') },
    sectionSelectors: {
      only: 'mcp',
      description: t(
        'sections to load in place of whole files; headingQueries are optional unless also in requiredQueries',
        '用章节代替完整文件；headingQueries 未列入 requiredQueries 时即为可选',
      ),
    },
    sectionBytes: { value: 'N', description: t("the budget for each file's sections", '每个文件的章节字节预算') },
    preamble: { description: t('add the text before the first heading', '附带第一个标题之前的文字') },
    descendants: { description: t('a section takes in its subsections', '章节包含其子章节') },
    bounded: { description: t('never fall back from sections to a whole file', '绝不从章节回退到完整文件') },
    confidence: {
      value: 'N',
      description: t(
        'in the headings, from 0 to 1; below 0.8 they are not used',
        '对标题的置信度，0 到 1；低于 0.8 时不按章节加载',
      ),
    },
  },
  run: async (input, context) => runLoad(loadRequestOf(input), context),
  format: formatLoad,
});
