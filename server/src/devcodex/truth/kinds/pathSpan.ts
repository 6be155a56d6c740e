/** A code span that is one path: below a folder of the project root, or below one that has vanished. */
import type { CodeSpan } from '../../../core/markdown/inline';
import { child } from '../../../core/paths';
import type { Claim } from '../claim';
import { isDisowned, isExample } from '../page/hedges';
import type { Page, ProseLine } from '../page/page';
import { isPath, nameIn } from '../page/pathTokens';
import { foldersAround, pathVerdict, usualFolders } from '../repository/paths';
import type { Repository } from '../repository/repository';
import { inventoryCover } from './evidence';
import type { Survey } from './kind';

/** After a plain word such as `test`, only these show that it means a folder. */
const FOLDER_WORD = /^\s*(?:目录|文件夹|folder|director(?:y|ies))/i;

function segmentsOf(written: string): string[] {
  return written.replace(/^\.\//, '').split('/');
}

/** Whether a path begins with a folder of the project root. */
export function isAnchored({ files, root }: Repository, written: string): boolean {
  const [first = ''] = segmentsOf(written);
  return root !== undefined && first !== '..' && files.kind(child(root, first)) === 'directory';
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
      : /[./A-Z]/.test(value) || FOLDER_WORD.test(line.text.slice(span.outer.end - line.start));
  if (!isCandidate || isDisowned(line, span.outer)) return undefined;
  const folders = [...(from === undefined ? [] : [from]), ...usualFolders(repository)];
  const verdict = pathVerdict(repository, value, folders, () => foldersAround(repository, line, line.text));
  // An example below a folder that is gone misleads as much as any other path there.
  if (!verdict || (verdict.status === 'stale' && from === undefined && isExample(line, span.outer))) return undefined;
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
