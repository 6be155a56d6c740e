/** A plan holds only while the profile is as it was. */
import { Refusal } from '../../../core/errors';
import type { Files } from '../../../core/files/files';
import type { Writer } from '../../../core/files/writer';
import { t, type Text } from '../../../core/language';
import type { Target } from '../../model/layout/target';
import { baselineDigestOf, sizeOf, sourceRefsOf } from '../planning/baseline';
import type { StaleCode } from '../ownFile';
import { BASELINE_FILES } from '../sources';
import { updateReceipt, type OwnRecord } from '../stored/store';
import { savedDigestsOf } from './bodies';

function refusalFor(code: StaleCode, file: Text | undefined = t('A selected file', '某个已选文件')): Refusal {
  const what =
    code === 'CONTEXT_BASELINE_STALE'
      ? t('The README, the configuration or the list of files', 'README、配置或文件列表')
      : file;
  return new Refusal(
    code,
    t(
      `${what.en} has changed since the plan was made, so its receipt is stale. Plan again.`,
      `${what.zh}在计划生成后已有变化，回执已失效。请重新生成计划。`,
    ),
  );
}

/** The first file that has changed since the plan, judged by digest and never by time. Without digests, by size. */
function changedFile(files: Files, target: Target, record: OwnRecord, names: readonly string[]): string | undefined {
  const { plan, digests, receipt } = record;
  const selected = names.filter((name) => !BASELINE_FILES.includes(name));
  const current = savedDigestsOf(files, target, selected);
  return selected.find((name) => {
    const earlier = digests?.[name] ?? receipt.deliveries.find(({ file }) => file === name)?.digest;
    if (earlier !== undefined && current[name] !== undefined) return earlier !== current[name];
    const planned = plan.selectedSources.find(({ selector }) => selector === name)?.sourceRefs ?? [];
    return sizeOf(planned) !== sizeOf(sourceRefsOf(files, target, name));
  });
}

/** Refuses if the profile has changed since the plan. Every later load under it is then refused with the same code. */
export async function requireNoDrift(
  { files, writer }: { readonly files: Files; readonly writer: Writer },
  target: Target,
  record: OwnRecord,
  names: readonly string[],
): Promise<void> {
  const { plan, receipt } = record;
  if (receipt.staleCode) throw refusalFor(receipt.staleCode);
  const hasBaseline = baselineDigestOf(files, target) === plan.baselineContext.baselineDigest;
  const changed = hasBaseline ? changedFile(files, target, record, names) : undefined;
  if (hasBaseline && changed === undefined) return;
  const code = hasBaseline ? 'PROFILE_SOURCE_CHANGED' : 'CONTEXT_BASELINE_STALE';
  await updateReceipt(writer, record, (now) => ({ ...now, staleCode: now.staleCode ?? code }));
  throw refusalFor(code, changed === undefined ? undefined : t(changed, `${changed} `));
}
