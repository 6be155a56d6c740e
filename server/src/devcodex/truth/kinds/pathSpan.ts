/** A code span or a cell that is one path: below a folder of the project root, or below one that has vanished. */
import type { CodeSpan } from '../../../core/markdown/inline';
import { isLedger } from '../../upstream/names';
import type { Claim } from '../claim';
import { headerOver, isDisowned, isExample, isOutput } from '../page/hedges';
import { labelKey, unwrapped } from '../page/labels';
import { isElsewhere } from '../page/owners';
import type { Page, ProseLine } from '../page/page';
import { isPath, nameIn, segmentsOf } from '../page/pathTokens';
import { foldersAround, sourceFolders } from '../repository/folders';
import { isAnchored, pathVerdict, usualFolders } from '../repository/paths';
import { inventoryCover } from './evidence';
import type { Survey } from './kind';

const FOLDER_WORD = /^\s*(?:目录|文件夹|folder|director(?:y|ies))/i;

/** A plain word such as `test` means a folder only where the word after it, or its column's header, says so. */
function isCalledFolder(line: ProseLine, { outer }: CodeSpan): boolean {
  return [line.text.slice(outer.end - line.start), labelKey(headerOver(line, outer))].some((words) =>
    FOLDER_WORD.test(words),
  );
}

/** The cells that hold a path with no backticks around it. */
function bareCellsOf(line: ProseLine): CodeSpan[] {
  return (line.row?.cells ?? []).flatMap(({ start, end }) => {
    const text = line.text.slice(start - line.start, end - line.start);
    if (!text.includes('/') || text.includes('`')) return [];
    const content = unwrapped({ text, start });
    return [{ ...content, outer: content }];
  });
}

/** The folder from which a path, or a folder above it, has vanished. */
export function vanishedFrom({ vanished }: Survey, written: string): string | undefined {
  if (vanished.size === 0) return undefined;
  const segments = segmentsOf(written);
  return segments.flatMap((_, index) => vanished.get(segments.slice(0, index + 1).join('/')) ?? [])[0];
}

function claimOf(page: Page, line: ProseLine, span: CodeSpan, survey: Survey): Claim | undefined {
  const { repository } = survey;
  const token = nameIn(span);
  if (!token) return undefined;
  const { value } = token;
  const from = vanishedFrom(survey, value);
  const isCandidate =
    from === undefined
      ? isPath(value) && isAnchored(repository, value)
      : /[./A-Z]/.test(value) || isCalledFolder(line, span);
  if (!isCandidate) return undefined;
  const folders = [...(from === undefined ? [] : [from]), ...usualFolders(repository)];
  const verdict = pathVerdict(repository, value, folders, () => [
    ...foldersAround(repository, line, line.text),
    ...(from === undefined ? sourceFolders(repository) : []),
  ]);
  if (!verdict || isDisowned(line, span.outer, verdict.status)) return undefined;
  if (verdict.status === 'stale' && (isLedger(value) || isElsewhere(line, span.outer))) return undefined;
  // Below a folder that is gone, an example misleads as much as any other path.
  const mayBeExcused = verdict.status === 'stale' && from === undefined;
  if (mayBeExcused && (isExample(line, span.outer) || isOutput(line, span.outer))) return undefined;
  return { kind: 'path', path: page.path, ...token, from, ...verdict };
}

export function pathSpanClaims(page: Page, survey: Survey): Claim[] {
  const isCovered = inventoryCover(survey.profile, page.path);
  // An inventory has its own rule for the cells that must be paths.
  const isInventory = survey.profile.inventoryReading?.inventory?.file.path === page.path;
  const claims: Claim[] = [];
  for (const line of page.lines.values()) {
    for (const span of isInventory ? line.spans : [...line.spans, ...bareCellsOf(line)]) {
      const claim = isCovered(line.index, span.start) ? undefined : claimOf(page, line, span, survey);
      if (claim) claims.push(claim);
    }
  }
  return claims;
}
