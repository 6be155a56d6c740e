/** Fits the requested files into a byte budget. Nothing is ever cut in the middle. */
import type { TextFile } from '../../../core/text/textFile';
import { loadSections, type SectionLoad, type SectionSelector } from './sectionLoad';

export const DEFAULT_BUDGET = 32_768;
export const FULL_READ_BUDGET = 524_288;
export const BUDGET_RANGE = { minimum: 1024, maximum: 2_000_000 };

export interface Portion {
  /** The whole source. Its `path` is the source's name. */
  readonly source: TextFile;
  /** The text that the load gives of it. Undefined when it gives none. */
  readonly body: string | undefined;
  readonly isWhole: boolean;
  /** The source did not fit, came after one that did not, or only some of its sections are given. */
  readonly isDeferred: boolean;
  readonly sections?: SectionLoad;
}

/** What a load gives of each source, in order. The first that does not fit, and all after it, are deferred. */
export function fitIntoBudget(
  sources: readonly TextFile[],
  selectors: ReadonlyMap<string, SectionSelector>,
  maxBytes: number,
): Portion[] {
  let left = maxBytes;
  let isSpent = false;
  return sources.map((source): Portion => {
    const nothing = { source, body: undefined, isWhole: false, isDeferred: true };
    if (isSpent) return nothing;
    const selector = selectors.get(source.path);
    const sections = selector && loadSections(source, selector, left);
    const body = sections?.body ?? source.text;
    const bytes = Buffer.byteLength(body);
    if (bytes > left) {
      isSpent = true;
      return { ...nothing, sections: sections && { ...sections, receipt: { ...sections.receipt, selectedBytes: 0 } } };
    }
    left -= bytes;
    const isWhole = !sections || sections.receipt.completion === 'fallback-full';
    const isDeferred = sections?.receipt.completion === 'partial';
    return { source, body: isWhole || body !== '' ? body : undefined, isWhole, isDeferred, sections };
  });
}
