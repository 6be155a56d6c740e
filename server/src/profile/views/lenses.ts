import type { CodeLens, Document } from '../../core/features';
import { compose, t, type Text } from '../../core/language';
import { isBehind } from '../overrides/base';
import { isRestorable } from '../overrides/restorable';
import { testFileOf } from '../testing/paths';
import { overriddenBy, overrideOf } from '../workspace/catalog';
import { hostStatusOf } from '../workspace/status';
import { STATUS_LABELS } from '../workspace/statusWords';
import { isProfileFile, summaryOf } from '../workspace/summary';

/** The lenses above the definition: NeuroBook's status of the file, and what can be done with it. */
export function codeLenses({ files, file: { path } }: Document): CodeLens[] {
  if (!isProfileFile(files, path)) return [];
  const summary = summaryOf(files, path);
  const { call: span, source } = summary;
  const label = (title: Text): CodeLens => ({ span, title, command: '' });
  const action = (verb: string, title: Text): CodeLens => ({
    span,
    title,
    command: `agentContracts.profile.${verb}`,
    arguments: [{ path }],
  });
  const status = STATUS_LABELS[hostStatusOf(files, path).status];
  const lenses = [
    label(compose((say) => say(t('NeuroBook: ', 'NeuroBook：')) + say(status))),
    action('check', t('Check', '检查')),
    action('compile', t('Compile', '编译')),
    action('preview', t('Preview', '预览')),
  ];
  if (files.kind(testFileOf(path)) === 'file') lenses.push(action('test', t('Test', '测试')));
  const original = overriddenBy(files, summary);
  if (original && isBehind(files, summary, original.path))
    lenses.push(action('update', t('Update from System', '从系统版本更新')));
  if (original) lenses.push(action('compareWithSystem', t('Compare with System', '与系统版本比较')));
  if (isRestorable(files, summary)) lenses.push(action('restore', t('Restore', '恢复')));
  if (source === 'system') {
    const isShadowed = overrideOf(files, summary) !== undefined;
    const title = isShadowed
      ? t('Open Your Override', '打开覆盖文件')
      : t('Override This Builtin', '覆盖此内置 Profile');
    lenses.push(action('override', title));
  }
  return lenses;
}
