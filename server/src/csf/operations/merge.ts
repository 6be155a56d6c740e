import { Type } from '@sinclair/typebox';
import { localize, t } from '../../core/language';
import { defineOperation, type Parameter } from '../../core/operation';
import { editsTowards } from '../../core/text/difference';
import { readNamedFile } from '../inbox/locate';
import { mergeContexts, type Merged } from '../merge/contexts';
import { sideLogsFor } from '../merge/sideLogs';
import { castOf } from '../model/settings';

const version = (en: string, zh: string): Parameter => ({ description: t(en, zh), positional: true, isPath: true });

export const merge = defineOperation({
  name: 'merge',
  summary: t(
    'Merge three versions of a CSF context entry by entry, as a git merge driver.',
    '作为 git 合并驱动，逐条目合并 CSF 上下文的三个版本。',
  ),
  effect: 'writes',
  input: Type.Object({ base: Type.String(), ours: Type.String(), theirs: Type.String() }),
  parameters: {
    base: version('the common ancestor (%O)', '共同祖先（%O）'),
    ours: version('our version, which receives the result (%A)', '我方版本，结果写入此文件（%A）'),
    theirs: version('their version (%B)', '对方版本（%B）'),
  },
  async run(input, call): Promise<Omit<Merged, 'text'>> {
    const base = readNamedFile(input.base, call);
    const theirs = readNamedFile(input.theirs, call);
    let outcome: Omit<Merged, 'text'> = { conflicts: 0, renumbered: [] };
    await call.writer.edit(readNamedFile(input.ours, call).path, async (ours) => {
      const logs = await sideLogsFor(ours, call);
      const { text, ...rest } = mergeContexts({ base, ours, theirs }, castOf(call.files, call.cwd), logs);
      outcome = rest;
      return editsTowards(ours, text);
    });
    return outcome;
  },
  format: ({ conflicts, renumbered }, language) =>
    [
      ...renumbered.map(({ from, to, ours }) =>
        ours
          ? t(`Our MSG:${from} is now MSG:${to}.`, `我方的 MSG:${from} 已改为 MSG:${to}。`)
          : t(`Their MSG:${from} is now MSG:${to}.`, `对方的 MSG:${from} 已改为 MSG:${to}。`),
      ),
      conflicts === 0
        ? t('Merged with no conflict.', '合并完成，没有冲突。')
        : t(`Conflicts left between markers: ${conflicts}.`, `留下 ${conflicts} 处冲突，已用冲突标记标出。`),
    ]
      .map((line) => localize(line, language))
      .join('\n'),
  failed: ({ conflicts }) => conflicts > 0,
});
