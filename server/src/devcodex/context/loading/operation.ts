import { listOf, localize, t, type Language, type Text } from '../../../core/language';
import { defineOperation } from '../../../core/operation';
import type { DevcodexLoad, DevcodexSectionReceipt } from '../api';
import { quoted } from '../quoting';
import { DEFAULT_BUDGET, FULL_READ_BUDGET } from './budget';
import { runLoad } from './load';
import { LoadInput, loadRequestOf } from './request';

function naming(title: Text, names: readonly string[]): Text[] {
  const list = listOf(names);
  return names.length > 0 ? [t(`${title.en}: ${list.en}.`, `${title.zh}：${list.zh}。`)] : [];
}

function sectionNotes(receipt: DevcodexSectionReceipt): Text[] {
  const { file, missing, ambiguous, deferredSections, completion, fallbackReason } = receipt;
  return [
    ...naming(t(`No such heading in ${file}`, `${file} 中没有这些标题`), missing),
    ...ambiguous.flatMap(({ query, headings }) =>
      naming(t(`"${query}" means several headings in ${file}`, `“${query}”在 ${file} 中对应多个标题`), headings),
    ),
    ...naming(
      t(`Sections of ${file} that did not fit`, `${file} 中超出预算的章节`),
      deferredSections.map(({ query, bytes }) => `${query} (${bytes} B)`),
    ),
    ...naming(t(`${file} is ${completion}`, `${file} 的结果为 ${completion}`), fallbackReason ? [fallbackReason] : []),
  ];
}

function formatLoad(result: DevcodexLoad, language: Language): string {
  const { usedBytes, maxBytes, completion, receipt, featureDecision } = result;
  const calls = (result.recovery?.files ?? []).flatMap((file) =>
    file.calls.flatMap(({ args }) => (args ? [args] : [])),
  );
  const notes = [
    t(
      `Loaded ${usedBytes} of ${maxBytes} bytes: ${completion}.`,
      `已加载 ${usedBytes} / ${maxBytes} 字节：${completion}。`,
    ),
    ...naming(t('Deferred, to load in another call', '已延后，请另行加载'), result.deferredFiles),
    ...naming(
      t('Section loading is not allowed, so whole files are given', '不允许按章节加载，因此返回完整文件'),
      result.optimizationFallback ? [featureDecision.reasonCode] : [],
    ),
    ...result.sectionReceipts.flatMap(sectionNotes),
    ...calls.map((args) => `  agent-contracts ${args.map(quoted).join(' ')}`),
    receipt
      ? t(`The receipt of ${result.planId} is ${receipt.status}.`, `${result.planId} 的回执状态为 ${receipt.status}。`)
      : t('The load is legacy-unbound, so nothing was recorded.', '本次加载为 legacy-unbound，未作任何记录。'),
    ...naming(t('Not delivered yet', '尚未交付'), receipt?.missingFiles ?? []),
  ];
  return [
    ...result.files.map(({ file, sourceLayer, body }) => `<!-- ${file} (${sourceLayer}) -->\n\n${body.trimEnd()}\n`),
    '---',
    ...notes.map((note) => localize(note, language)),
  ].join('\n');
}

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
