import { t } from '../language';
import { didYouMean, nearest } from '../nearest';
import { remove, removeLines, replace, type TextEdit } from '../text/edits';
import type { TextFile } from '../text/textFile';
import { defineRule, findingOf, fixOf, type Finding, type RuleInfo } from './rule';
import type { NamedRule, Suppression } from './suppressions';

export const unusedSuppression = defineRule({
  id: 'core/unused-suppression',
  severity: 'warning',
  summary: t('A suppression comment suppresses nothing.', '抑制注释没有抑制任何问题。'),
  explanation: t(
    'It would hide the next real finding at that place. It is not reported while a fault such as a syntax error keeps other rules from running.',
    '它会掩盖该处今后出现的真实问题。当语法错误等问题导致其他规则无法运行时，不会报告。',
  ),
  messages: {
    unused: t(
      '{rule} reports nothing here, so this suppression can go.',
      '{rule} 在此处没有报告问题，可以删除这条抑制。',
    ),
    unknown: t(
      'There is no rule "{rule}", so this suppresses nothing.{suggestion}',
      '不存在规则“{rule}”，这条抑制不起作用。{suggestion}',
    ),
    empty: t('This suppression names no rule, so it suppresses nothing.', '这条抑制没有写明规则，不起作用。'),
  },
  fix: {
    safety: 'safe',
    description: t(
      'Remove it. One with a reason or an unknown rule is removed only by a quick fix in the editor.',
      '删除它。带有理由或未知规则的抑制，只能在编辑器中用快速修复删除。',
    ),
  },
  example: {
    failing: { 'agent-contracts.json': '// agent-contracts-disable-next-line core/encoding\n{}\n' },
    passing: { 'agent-contracts.json': '{}\n' },
  },
});

function removeComment(file: TextFile, { comment }: Suppression): TextEdit {
  const first = file.lineAt(comment.start);
  const last = file.lineAt(comment.end);
  const before = file.text.slice(first.start, comment.start);
  const after = file.text.slice(comment.end, last.end);
  if (after.trim() !== '') return remove(comment);
  if (before.trim() === '') return removeLines(file, first.index, last.index);
  return remove({ start: first.start + before.trimEnd().length, end: comment.end });
}

/** Takes one name out of a list of several, with its comma. */
function removeName({ rules }: Suppression, named: NamedRule): TextEdit {
  const index = rules.indexOf(named);
  const previous = rules[index - 1];
  return remove(previous ? { start: previous.end, end: named.end } : { start: named.start, end: rules[1]?.start ?? 0 });
}

export function unusedSuppressions(
  file: TextFile,
  suppressions: readonly Suppression[],
  used: ReadonlySet<NamedRule>,
  rules: ReadonlyMap<string, RuleInfo>,
): Finding[] {
  const { path } = file;
  const title = t('Remove the unused suppression', '删除无用的抑制');
  return suppressions.flatMap((suppression) => {
    const unused = suppression.rules.filter((named) => !used.has(named) && !rules.get(named.id)?.onlyWithRole);
    const isWhole = unused.length === suppression.rules.length;
    const describe = (named: NamedRule | undefined): Finding => {
      const edit = named && !isWhole ? removeName(suppression, named) : removeComment(file, suppression);
      const span = named && !isWhole ? named : suppression.comment;
      const meant = named && !rules.has(named.id) ? nearest(named.id, rules.keys()) : undefined;
      // An unknown name may be a slip for a rule that was meant, and a reason is the author's own text.
      const namesUnknown = (isWhole ? unused : [named]).some((each) => each && !rules.has(each.id));
      const losesText = namesUnknown || (isWhole && suppression.hasReason);
      const fixes = [fixOf(losesText ? 'choice' : 'safe', title, path, edit)];
      if (named && meant) {
        fixes.unshift(fixOf('choice', t(`Change to ${meant}`, `改为 ${meant}`), path, replace(named, meant)));
      }
      const message = !named ? 'empty' : rules.has(named.id) ? 'unused' : 'unknown';
      const values = { rule: named?.id ?? '', suggestion: didYouMean(meant) };
      return findingOf(unusedSuppression, { path, span, message, values, fixes });
    };
    return isWhole ? [describe(unused.find(({ id }) => !rules.has(id)) ?? unused[0])] : unused.map(describe);
  });
}
