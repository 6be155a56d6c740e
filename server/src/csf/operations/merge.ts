import { Type } from '@sinclair/typebox';
import { readContent } from '../../core/files/content';
import { nodeDisk } from '../../core/files/disk';
import { cannotRead } from '../../core/files/diskWriter';
import { declaredEncoding } from '../../core/files/settingsFile';
import { localize, t } from '../../core/language';
import { defineOperation, type OperationContext, type Parameter } from '../../core/operation';
import { canonical } from '../../core/paths';
import { editsTowards } from '../../core/text/difference';
import { TextFile } from '../../core/text/textFile';
import { existingPath } from '../inbox/locate';
import { mergeContexts, type Merged } from '../merge/contexts';
import { sideLogsFor } from '../merge/sideLogs';
import { castOf } from '../model/settings';

const version = (en: string, zh: string): Parameter => ({ description: t(en, zh), positional: true, isPath: true });

function readVersion(written: string, encoding: string, call: OperationContext): TextFile {
  const path = existingPath(written, call);
  const { file = new TextFile(path, ''), failure } = readContent(nodeDisk, path, encoding);
  if (failure) throw cannotRead(path, failure);
  return file;
}

export const merge = defineOperation({
  name: 'merge',
  summary: t(
    'Merge three versions of a CSF context entry by entry, as a git merge driver.',
    '作为 git 合并驱动，逐条目合并 CSF 上下文的三个版本。',
  ),
  effect: 'writes',
  input: Type.Object({
    base: Type.String(),
    ours: Type.String(),
    theirs: Type.String(),
    path: Type.Optional(Type.String()),
  }),
  parameters: {
    base: version('the common ancestor (%O)', '共同祖先（%O）'),
    ours: version('our version, which receives the result (%A)', '我方版本，结果写入此文件（%A）'),
    theirs: version('their version (%B)', '对方版本（%B）'),
    path: version(
      'the file that is merged (%P), if an override declares its encoding',
      '被合并的文件（%P）；其编码在 overrides 中声明时需要',
    ),
  },
  async run(input, call): Promise<Omit<Merged, 'text'>> {
    // Git's temporary files lie elsewhere than the file that they are versions of.
    const encoding = declaredEncoding(call.files, canonical(input.path ?? input.ours, call.cwd));
    const base = readVersion(input.base, encoding, call);
    const theirs = readVersion(input.theirs, encoding, call);
    let outcome: Omit<Merged, 'text'> = { conflicts: 0, renumbered: [] };
    await call.writer.edit(
      existingPath(input.ours, call),
      async (ours) => {
        const logs = await sideLogsFor(ours, call);
        const { text, ...rest } = mergeContexts({ base, ours, theirs }, castOf(call.files, call.cwd), logs);
        outcome = rest;
        return editsTowards(ours, text);
      },
      { encoding },
    );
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
