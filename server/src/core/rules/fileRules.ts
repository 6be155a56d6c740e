/** What can be wrong with any file of ours, whatever its family. */
import { t } from '../language';
import { MAX_FILE_MIB, MAX_NESTING } from '../limits';
import { defineRule } from './rule';

const SETTINGS = 'agent-contracts.json';
const PASSING = { [SETTINGS]: '{ "ignore": ["archive/**"] }\n' };

export const encoding = defineRule({
  id: 'core/encoding',
  severity: 'warning',
  summary: t('The file is not saved as UTF-8.', '文件未以 UTF-8 保存。'),
  explanation: t(
    'UTF-16 with a byte-order mark and GB18030 are decoded and checked like any other file, and edits keep the encoding. But NeuroBook, DevCodex and most agents read only UTF-8, and would see garbage.',
    '带 BOM 的 UTF-16 和 GB18030 文件会照常解码和检查，编辑时也保留原编码。但 NeuroBook、DevCodex 和多数 Agent 只读取 UTF-8，它们看到的会是乱码。',
  ),
  messages: {
    found: t(
      'This file is saved as {encoding}, but the tools that use it read only UTF-8. Convert it.',
      '此文件的编码是 {encoding}，而使用它的工具只读取 UTF-8。请转换编码。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Convert the file to UTF-8.', '将文件转换为 UTF-8。') },
  example: { failing: { [SETTINGS]: '// Saved as GB18030\n{}\n' }, passing: PASSING, illustrative: true },
});

export const tooLarge = defineRule({
  id: 'core/too-large',
  severity: 'error',
  summary: t(`The file is larger than ${MAX_FILE_MIB} MiB.`, `文件超过 ${MAX_FILE_MIB} MiB。`),
  explanation: t(
    'It is not read, so nothing else is checked in it. Split it, or name it in `ignore`.',
    '该文件不会被读取，因此也不做其他检查。请拆分它，或将其加入 `ignore`。',
  ),
  messages: { found: t('This file was not checked: {reason}.', '未检查此文件：{reason}。') },
  example: { failing: { [SETTINGS]: '// … 9 MiB of text\n' }, passing: PASSING, illustrative: true },
});

export const unreadable = defineRule({
  id: 'core/unreadable',
  severity: 'error',
  summary: t('The file cannot be read, or is binary.', '文件无法读取，或是二进制文件。'),
  explanation: t(
    'It has the name of one of our files, but no text that we can check: access is denied, it is a pipe or device, or its bytes are in no encoding that we know.',
    '它的文件名属于我们检查的范围，但没有可检查的文本：没有读取权限、是管道或设备，或者编码无法识别。',
  ),
  messages: tooLarge.messages,
  example: { failing: { [SETTINGS]: '// … the bytes of an image\n' }, passing: PASSING, illustrative: true },
});

export const tooDeep = defineRule({
  id: 'core/too-deep',
  severity: 'error',
  summary: t(`The file nests deeper than ${MAX_NESTING} levels.`, `文件的嵌套超过 ${MAX_NESTING} 层。`),
  explanation: t(
    'The limit holds for JSON, TSX and Markdown. Nothing else is checked in the file.',
    '该上限适用于 JSON、TSX 和 Markdown。此文件不再做其他检查。',
  ),
  messages: {
    found: t(
      `This file was not checked: it nests deeper than the limit of ${MAX_NESTING} levels.`,
      `未检查此文件：嵌套超过了 ${MAX_NESTING} 层的上限。`,
    ),
  },
  example: { failing: { [SETTINGS]: '[[[[ … 300 levels … ]]]]\n' }, passing: PASSING, illustrative: true },
});

export const internalError = defineRule({
  id: 'core/internal-error',
  severity: 'error',
  summary: t('A check failed on this file, through a fault of ours.', '由于我们自身的缺陷，某项检查在此文件上失败。'),
  explanation: t(
    'All other rules and files are still checked. Please report it, with the message and if possible the file.',
    '其他规则和文件仍会照常检查。请反馈此问题，附上提示信息，如有可能也附上文件。',
  ),
  messages: {
    found: t(
      '{step} failed on this file: {cause}. This is a fault in Agent Contracts; please report it.',
      '{step} 在此文件上失败：{cause}。这是 Agent Contracts 的缺陷，请向我们反馈。',
    ),
  },
  example: { failing: { [SETTINGS]: '// A text on which a rule throws\n' }, passing: PASSING, illustrative: true },
  silencesOthers: true,
});
