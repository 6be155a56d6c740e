/** The rules that compare the files of a root. They read summaries, so that a keystroke parses no sibling. */
import { listOf, t } from '../../core/language';
import { relative } from '../../core/paths';
import { defineRule } from '../../core/rules/rule';
import { isBehind } from '../overrides/base';
import { systemProfile } from '../workspace/catalog';
import { profileRoot } from './checkers';
import { example, sampleFiles, SYSTEM_ROOT, USER_ROOT } from './examples';

const MAX_NAMED = 3;

export const duplicateKey = defineRule({
  id: 'profile/duplicate-key',
  severity: 'error',
  summary: t('Two files of one root have the same key.', '同一根目录下有两个文件的 key 相同。'),
  explanation: t(
    'NeuroBook keeps only one of them, so edits to the other have no effect. Folders inside the root do not separate keys. A user file with the key of a system file is an override, and no duplicate.',
    'NeuroBook 只保留其中一个，对另一个的修改不会生效。根目录下的子目录不会隔离 key。用户文件与系统文件 key 相同属于覆盖，不算重复。',
  ),
  messages: {
    found: t(
      'The key "{key}" is also that of {others}, and NeuroBook keeps only one. Change a key, or move a file out of the root.',
      'key“{key}”与 {others} 重复，NeuroBook 只会保留一个。请修改 key，或把文件移出根目录。',
    ),
  },
  example: example(
    () => ({ ...sampleFiles(), ...sampleFiles({}, `${USER_ROOT}/old`) }),
    () => ({ ...sampleFiles(), ...sampleFiles({ key: 'critic.old' }, `${USER_ROOT}/old`) }),
  ),
  on: profileRoot,
  check({ root, byKey }, report) {
    for (const [key, summaries] of byKey) {
      const rivals = summaries.filter(({ keySpan, condition }) => keySpan && condition !== 'broken');
      if (rivals.length < 2) continue;
      for (const { path, keySpan, condition } of rivals) {
        if (!keySpan || condition !== 'sound') continue;
        const others = rivals
          .slice(0, MAX_NAMED + 1)
          .filter((other) => other.path !== path)
          .slice(0, MAX_NAMED);
        const names = others.map((other) => relative(root, other.path));
        if (rivals.length > MAX_NAMED + 1) names.push('…');
        report({ path, span: keySpan, message: 'found', values: { key, others: listOf(names) } });
      }
    }
  },
});

export const shadowsSystem = defineRule({
  id: 'profile/shadows-system',
  severity: 'info',
  summary: t('A user file replaces a system file, and differs from it.', '用户文件覆盖了系统文件，且内容不同。'),
  explanation: t(
    'That is how a builtin is customised, but updates of NeuroBook then no longer reach it. The host copies its builtins into the user root, so an identical copy is not reported. The editor can compare the two, or restore the system version.',
    '这是定制内置 Profile 的正常方式，但此后 NeuroBook 的更新不会再作用于它。宿主会把内置 Profile 复制到用户目录，因此内容相同的副本不报告。编辑器中可以比较两者，或恢复系统版本。',
  ),
  messages: {
    found: t(
      'This file replaces {system}, so updates of NeuroBook no longer reach "{key}". Compare the two after an update.',
      '此文件覆盖了 {system}，NeuroBook 的更新不会再作用于“{key}”。请在更新后比较两者。',
    ),
  },
  example: example({ prompt: '<System>Review the chapter harshly.</System>' }, {}, () =>
    sampleFiles({}, `${SYSTEM_ROOT}/builtin`),
  ),
  on: profileRoot,
  check({ files, place, byKey }, report) {
    if (place.source !== 'user') return;
    for (const [key, summaries] of byKey) {
      const system = systemProfile(files, place, key);
      const original = system && files.read(system.path);
      if (!original) continue;
      for (const { path, keySpan, condition } of summaries) {
        if (!keySpan || condition !== 'sound' || files.read(path)?.text === original.text) continue;
        if (isBehind(files, { path, key }, original.path)) continue;
        const commands = [
          { title: t('Compare with System', '与系统版本比较'), command: 'agentContracts.profile.compareWithSystem' },
          { title: t('Restore the System Version', '恢复系统版本'), command: 'agentContracts.profile.restore' },
        ].map((command) => ({ ...command, arguments: [{ path }] }));
        const values = { key, system: relative(place.app, original.path) };
        report({ path, span: keySpan, message: 'found', values, commands });
      }
    }
  },
});
