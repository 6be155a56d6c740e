import { Type } from '@sinclair/typebox';
import { applyChanges, basisOf, outdated } from '../../core/checking/fixer';
import { localize, t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { readNamedFile } from '../inbox/locate';
import { optionalText } from './parameters';

/** Lists or applies a line's fixes for the view. The editor has no quick fixes yet for a file that has just opened. */
export const mend = defineOperation({
  name: 'inbox mend',
  editorOnly: true,
  summary: t(
    'List the fixes for a line that blocks writing, or apply one.',
    '列出阻止写入的那一行的修复方法，或应用其中之一。',
  ),
  effect: 'writes',
  input: Type.Object({ file: Type.String(), line: Type.Integer(), fix: optionalText }),
  parameters: {
    file: { description: t('the context file', '上下文文件'), isPath: true },
    line: { description: t('the line, from 1', '行号，从 1 开始') },
    fix: { description: t('the title of the fix to apply', '要应用的修复的标题') },
  },
  async run(input, call): Promise<{ message: string; fixes: string[] }> {
    const { path } = readNamedFile(input.file, call);
    const { files, writer, language } = call;
    const findings = await call.check([path]);
    const finding = findings.find(({ blocksWriting, range }) => blocksWriting && range.start.line === input.line - 1);
    const fixes = new Map(finding?.fixes.map((fix) => [localize(fix.title, language), fix.changes]));
    if (input.fix !== undefined) {
      const changes = fixes.get(input.fix);
      if (!changes) throw outdated(path);
      await applyChanges(writer, changes, basisOf(files, changes));
    }
    const message = finding?.message ?? t('This line needs no mending now.', '这一行已无需修复。');
    return { message: localize(message, language), fixes: [...fixes.keys()] };
  },
  format: ({ message }) => message,
});
