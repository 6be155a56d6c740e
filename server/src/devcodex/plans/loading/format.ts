/** A load as text: the bodies, then what was left out and how to get it. */
import { compose, listOf, localize, t, type Language, type Text } from '../../../core/language';
import { staleClaimText } from '../../truth/staleClaims';
import type { DevcodexFallbackReason, DevcodexLoad, DevcodexSectionReceipt } from '../api';
import { commandLine } from '../commandLine';
import { STANDING_NAMES } from '../wording';

const FALLBACK_REASONS: Readonly<Record<DevcodexFallbackReason, Text>> = {
  'low-confidence': t('the confidence is too low', '置信度过低'),
  'no-supported-heading': t('it has no heading', '文件中没有标题'),
  'required-query-missing-or-ambiguous': t('a required heading is missing or ambiguous', '必需的标题不存在或不唯一'),
  'required-section-over-budget': t('a required section does not fit', '必需的章节超出预算'),
};

function naming(title: Text, names: readonly string[]): Text[] {
  const list = listOf(names);
  return names.length > 0 ? [t(`${title.en}: ${list.en}.`, `${title.zh}：${list.zh}。`)] : [];
}

function fallbackNotes({ file, completion, fallbackReason }: DevcodexSectionReceipt): Text[] {
  if (fallbackReason === null) return [];
  const { en, zh } = FALLBACK_REASONS[fallbackReason];
  const outcome =
    completion === 'fallback-full'
      ? t(`${file} falls back to the whole file, because ${en}`, `${file} 回退为完整文件，因为${zh}`)
      : t(`${file} is partial, because ${en}`, `${file} 未能完整加载，因为${zh}`);
  return [compose((say) => `${say(outcome)}${say(t('.', '。'))} [${fallbackReason}]`)];
}

function sectionNotes(receipt: DevcodexSectionReceipt): Text[] {
  const { file, missing, ambiguous, deferredSections } = receipt;
  return [
    ...fallbackNotes(receipt),
    ...naming(t(`No such heading in ${file}`, `${file} 中没有这些标题`), missing),
    ...ambiguous.flatMap(({ query, headings }) =>
      naming(t(`"${query}" means several headings in ${file}`, `“${query}”在 ${file} 中对应多个标题`), headings),
    ),
    ...naming(
      t(`Sections of ${file} that did not fit`, `${file} 中超出预算的章节`),
      deferredSections.map(({ query, bytes }) => `${query} (${bytes} B)`),
    ),
  ];
}

/** The files deferred for the budget. Those with partial sections are left out, as a larger budget may not help. */
function overBudget({ deferredFiles, sectionReceipts }: DevcodexLoad): string[] {
  const partial = sectionReceipts.filter(({ completion }) => completion === 'partial').map(({ file }) => file);
  return deferredFiles.filter((file) => !partial.includes(file));
}

function receiptNotes({ planId, receipt }: DevcodexLoad): Text[] {
  if (!receipt)
    return [t('The load is legacy-unbound, so nothing was recorded.', '本次加载为 legacy-unbound，未作任何记录。')];
  const status = STANDING_NAMES[receipt.status];
  return [
    t(`The receipt of ${planId} is ${status.en}.`, `${planId} 的回执状态：${status.zh}。`),
    ...naming(t('Not delivered yet', '尚未交付'), receipt.missingFiles),
  ];
}

function fileText({ file, sourceLayer, body, staleClaims }: DevcodexLoad['files'][number], language: Language): string {
  const warning = t(
    `The repository contradicts these lines of ${file}. Believe the repository:`,
    `${file} 的以下各行与仓库不符，请以仓库为准：`,
  );
  const items = staleClaims.map((claim) => `- ${localize(staleClaimText(claim), language)}\n`);
  const stale = items.length > 0 ? `\n${localize(warning, language)}\n${items.join('')}` : '';
  return `<!-- ${file} (${sourceLayer}) -->\n\n${body.trimEnd()}\n${stale}`;
}

export function formatLoad(result: DevcodexLoad, language: Language): string {
  const { usedBytes, maxBytes, featureDecision } = result;
  const completion = STANDING_NAMES[result.completion];
  const calls = (result.recovery?.files ?? []).flatMap((file) => file.calls);
  const notes = [
    t(
      `Loaded ${usedBytes} of ${maxBytes} bytes: ${completion.en}.`,
      `已加载 ${usedBytes} / ${maxBytes} 字节：${completion.zh}。`,
    ),
    ...naming(
      t('Deferred, to load in another call or with a larger budget', '已延后，请另行加载或调大预算'),
      overBudget(result),
    ),
    ...naming(
      t('Section loading is not allowed, so whole files are given', '不允许按章节加载，因此返回完整文件'),
      result.optimizationFallback ? [featureDecision.reasonCode] : [],
    ),
    ...result.sectionReceipts.flatMap(sectionNotes),
    ...calls.flatMap(({ args }) => (args ? [`  ${commandLine(args)}`] : [])),
    ...receiptNotes(result),
  ];
  return [
    ...result.files.map((each) => fileText(each, language)),
    '---',
    ...notes.map((note) => localize(note, language)),
  ].join('\n');
}
