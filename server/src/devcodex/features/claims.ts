/** What the repository says of the claim under the cursor. */
import type { Cursor, Hover, Location } from '../../core/features';
import { listOf, t, type Text } from '../../core/language';
import { code } from '../../core/markdown/escape';
import { relative } from '../../core/paths';
import { shortened } from '../../core/text/shorten';
import type { Claim } from '../truth/claim';
import { rowAt } from '../truth/matrix';
import { ownFileOf } from './subject';

const MAX_SOURCES_LISTED = 5;

function quoted(text: string): string {
  return code(shortened(text));
}

function whatHolds({ kind, status, value, subject = '', actual, command }: Claim, where: Text): Text {
  const claimed = quoted(value);
  const name = quoted(subject);
  const isStale = status === 'stale';
  if (kind === 'path') {
    return isStale
      ? t(`${claimed} is not in the project.`, `项目中不存在 ${claimed}。`)
      : t(`${where.en} exists.`, `${where.zh} 存在。`);
  }
  if (kind === 'script') {
    if (isStale) return t(`there is no script ${claimed} in ${where.en}.`, `${where.zh} 中没有脚本 ${claimed}。`);
    return command === undefined
      ? t(`${where.en} has this target.`, `${where.zh} 中有此目标。`)
      : t(`${where.en} runs ${quoted(command)}.`, `${where.zh} 中该脚本执行 ${quoted(command)}。`);
  }
  if (actual === undefined) return t(`no package declares ${name}.`, `没有包声明 ${name}。`);
  const what = kind === 'version' ? t('the version', '版本') : t(name, ` ${name} `);
  const contrast = isStale ? t(`, not ${claimed}`, `，而不是 ${claimed}`) : t('', '');
  return t(
    `${what.en} in ${where.en} is ${quoted(actual)}${contrast.en}.`,
    `${where.zh} 中的${what.zh}是 ${quoted(actual)}${contrast.zh}。`,
  );
}

function answer(claim: Claim, home: string): Text {
  const { status, sources } = claim;
  const where = listOf(sources.slice(0, MAX_SOURCES_LISTED).map(({ path }) => code(relative(home, path))));
  if (status === 'unverifiable') {
    return sources.length > 0
      ? t(`**Unverifiable**: ${where.en} disagree.`, `**无法核对**：${where.zh} 互相矛盾。`)
      : t(
          '**Unverifiable**: the repository has nothing to compare this with.',
          '**无法核对**：仓库中没有可比对的内容。',
        );
  }
  const verdict = status === 'aligned' ? t('**Aligned**: ', '**一致**：') : t('**Stale**: ', '**已过时**：');
  const { en, zh } = whatHolds(claim, where);
  return t(verdict.en + en, verdict.zh + zh);
}

function claimAt({ files, file, offset }: Cursor): Claim | undefined {
  return rowAt(files, file.path, offset)?.claim;
}

export function claimHover(cursor: Cursor): Hover | undefined {
  const target = ownFileOf(cursor)?.target;
  const claim = target && claimAt(cursor);
  return claim && { span: claim.span, markdown: answer(claim, target.home) };
}

/** The files that confirm or refute the claim under the cursor. Folders are left out: an editor cannot open them. */
export function authorityAt(cursor: Cursor): Location[] {
  return (claimAt(cursor)?.sources ?? []).filter(({ path }) => cursor.files.kind(path) === 'file');
}
