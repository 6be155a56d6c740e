/** What the repository says of the claim under the cursor. */
import type { Cursor, Hover, Location } from '../../core/features';
import { listOf, t, type Text } from '../../core/language';
import { code } from '../../core/markdown/escape';
import { relative } from '../../core/paths';
import { shortened } from '../../core/text/shorten';
import { contains } from '../../core/text/textFile';
import { profileOf } from '../model/resolvedProfile';
import type { Claim } from '../truth/claim';
import { claimsOf } from '../truth/claims';
import { ownFileOf } from './subject';

const MAX_SOURCES_LISTED = 5;

function claimAt(cursor: Cursor): { claim: Claim; home: string } | undefined {
  const { files, file, offset } = cursor;
  const target = ownFileOf(cursor)?.target;
  const claim =
    target && claimsOf(profileOf(files, target)).find(({ path, span }) => path === file.path && contains(span, offset));
  return claim && { claim, home: target.home };
}

function answer({ kind, status, value, actual = '', sources }: Claim, home: string): Text {
  const where = listOf(sources.slice(0, MAX_SOURCES_LISTED).map(({ path }) => code(relative(home, path))));
  const claimed = code(shortened(value));
  const said = code(shortened(actual));
  if (status === 'unverifiable') {
    return sources.length > 0
      ? t(`**Unverifiable**: ${where.en} disagree.`, `**无法核对**：${where.zh} 互相矛盾。`)
      : t(
          '**Unverifiable**: the repository has nothing to compare this with.',
          '**无法核对**：仓库中没有可比对的内容。',
        );
  }
  const verdict = status === 'aligned' ? t('**Aligned**: ', '**一致**：') : t('**Stale**: ', '**已过时**：');
  const facts: Record<Claim['kind'], Record<typeof status, Text>> = {
    version: {
      aligned: t(`the version in ${where.en} is ${said}.`, `${where.zh} 中的版本是 ${said}。`),
      stale: t(
        `the version in ${where.en} is ${said}, not ${claimed}.`,
        `${where.zh} 中的版本是 ${said}，而不是 ${claimed}。`,
      ),
    },
    script: {
      aligned: t(`${where.en} runs ${said}.`, `${where.zh} 中该脚本执行 ${said}。`),
      stale: t(`there is no script ${claimed} in ${where.en}.`, `${where.zh} 中没有脚本 ${claimed}。`),
    },
    path: {
      aligned: t(`${where.en} exists.`, `${where.zh} 存在。`),
      stale: t(`${claimed} is not in the project.`, `项目中不存在 ${claimed}。`),
    },
  };
  return t(verdict.en + facts[kind][status].en, verdict.zh + facts[kind][status].zh);
}

export function claimHover(cursor: Cursor): Hover | undefined {
  const found = claimAt(cursor);
  return found && { span: found.claim.span, markdown: answer(found.claim, found.home) };
}

/** A folder is no place that an editor can open. */
export function authorityAt(cursor: Cursor): Location[] {
  return (claimAt(cursor)?.claim.sources ?? []).filter(({ path }) => cursor.files.kind(path) === 'file');
}
