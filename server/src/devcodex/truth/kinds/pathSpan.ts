/** A code span that is one path: below a folder of the project root, or below one that has vanished. */
import type { CodeSpan } from '../../../core/markdown/inline';
import type { Claim } from '../claim';
import { isDisowned, isExample, isOutput } from '../page/hedges';
import type { Page, ProseLine } from '../page/page';
import { isPath, nameIn, segmentsOf } from '../page/pathTokens';
import { foldersAround } from '../repository/folders';
import { isAnchored, pathVerdict, usualFolders } from '../repository/paths';
import { inventoryCover } from './evidence';
import type { Survey } from './kind';

/** After a plain word such as `test`, only these show that it means a folder. */
const FOLDER_WORD = /^\s*(?:目录|文件夹|folder|director(?:y|ies))/i;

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
      : /[./A-Z]/.test(value) || FOLDER_WORD.test(line.text.slice(span.outer.end - line.start));
  if (!isCandidate) return undefined;
  const folders = [...(from === undefined ? [] : [from]), ...usualFolders(repository)];
  const verdict = pathVerdict(repository, value, folders, () => foldersAround(repository, line, line.text));
  if (!verdict || isDisowned(line, span.outer, verdict.status)) return undefined;
  // Below a folder that is gone, an example misleads as much as any other path.
  const mayBeExcused = verdict.status === 'stale' && from === undefined;
  if (mayBeExcused && (isExample(line, span.outer) || isOutput(line, span.outer))) return undefined;
  return { kind: 'path', path: page.path, ...token, from, ...verdict };
}

export function pathSpanClaims(page: Page, survey: Survey): Claim[] {
  const isCovered = inventoryCover(survey.profile, page.path);
  const claims: Claim[] = [];
  for (const line of page.lines.values()) {
    for (const span of line.spans) {
      const claim = isCovered(line.index, span.start) ? undefined : claimOf(page, line, span, survey);
      if (claim) claims.push(claim);
    }
  }
  return claims;
}
