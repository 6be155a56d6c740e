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
    'A file is read in the encoding that its byte-order mark declares, else in that of the setting `"encoding"`, else as UTF-8. Nothing is guessed. One that is not valid in its encoding gets this as an error, and is neither checked nor edited. One in another declared encoding is checked and edited in it, and gets this as a warning: NeuroBook, DevCodex and most agents read only UTF-8, and would see garbage.',
    '文件的编码依次由 BOM、设置项 `"encoding"` 决定，都没有则按 UTF-8 读取，绝不猜测。在其编码下无效的文件会得到此错误，既不检查也不修改。声明为其他编码的文件会按该编码检查和编辑，并得到此警告：NeuroBook、DevCodex 和多数 Agent 只读取 UTF-8，它们看到的会是乱码。',
  ),
  messages: {
    found: t(
      'This file is saved as {encoding}, but the tools that use it read only UTF-8. Convert it.',
      '此文件的编码是 {encoding}，而使用它的工具只读取 UTF-8。请转换编码。',
    ),
    alsoUtf8: t(
      'This file is read as {encoding}, as the settings declare, but it is valid UTF-8 too. If it is UTF-8, declare that before it is edited.',
      '此文件按设置中声明的 {encoding} 读取，但它同时也是有效的 UTF-8。如果它其实是 UTF-8，请在修改前如实声明。',
    ),
    invalid: t('This file was not checked: {reason}.', '未检查此文件：{reason}。'),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      'Convert a file in a declared encoding to UTF-8, and say so in the settings. For one that cannot be read, the editor offers each likely encoding with a preview.',
      '把已声明编码的文件转换为 UTF-8，并相应更新设置。对于无法读取的文件，编辑器会列出各个可能的编码及其预览。',
    ),
  },
  example: {
    failing: { 'dev-context.md': '<!-- … saved as GB18030 -->\n' },
    passing: { 'dev-context.md': '<!-- … saved as UTF-8 -->\n' },
    illustrative: true,
  },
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
    'It has the name of one of our files, but no text that we can check: access is denied, it is a pipe or device, or it holds zero bytes.',
    '它的文件名属于我们检查的范围，但没有可检查的文本：没有读取权限、是管道或设备，或者含有零字节。',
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
