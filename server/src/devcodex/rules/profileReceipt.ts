import { listOf, t } from '../../core/language';
import { defineRule, type ExampleFiles } from '../../core/rules/rule';
import { PROFILE_RECEIPT_SCHEMA } from '../model/profileReceipt';
import { PROFILE_RECEIPT } from '../upstream/names';
import { CODE_STYLE } from '../upstream/standardFiles';
import { profileReceipt } from './checkers';
import { LITE, OWN } from './examples';

const MAX_NAMES_SHOWN = 10;

/**
 * An example profile with a receipt for the text `# 代码风格` and a line break. The digests are written out, so that
 * loading the rule computes none.
 */
function generated(style: string): ExampleFiles {
  const receipt = {
    schemaVersion: PROFILE_RECEIPT_SCHEMA,
    manifest: {
      files: [
        { file: CODE_STYLE, bytes: 15, sha256: '01d3e2419ca1df9d45c52ca171b4d354c99b5709c060c613dc5dac3168cd53d2' },
      ],
    },
    receiptDigest: '0f3d4c76701a68d18df75089951149b8dfb0fe1382dd9e41ac1bd7fe57d7895e',
  };
  return { [`${OWN}/${PROFILE_RECEIPT}`]: `${JSON.stringify(receipt, null, 2)}\n`, [`${OWN}/${CODE_STYLE}`]: style };
}

export const profileReceiptStale = defineRule({
  id: 'devcodex/profile-receipt-stale',
  severity: 'warning',
  summary: t('The receipt of a generated profile no longer fits it.', '生成 Profile 时留下的回执已与 Profile 不符。'),
  explanation: t(
    `When DevCodex generates a project's profile, it lists the size and digest of each file in \`${PROFILE_RECEIPT}\`. Once a saved file differs by a byte, or the receipt is invalid, it takes the profile as partial: it goes on with the base, and treats the project's facts as unverified. A profile with no receipt is accepted, so deleting the receipt ends this. The base's own receipt is never looked at.`,
    `DevCodex 生成项目 Profile 时，会在 \`${PROFILE_RECEIPT}\` 中记下每个文件的大小和摘要。一旦保存的文件有任何字节不同，或回执无效，它就认为 Profile 不完整：改用 base 继续工作，并把项目事实视为未验证。没有回执的 Profile 会被接受，因此删除回执即可解决。base 自己的回执不会被检查。`,
  ),
  messages: {
    changed: t(
      'DevCodex takes this profile as partial, and falls back to the base: {names} changed or went missing after it was generated. If that was meant, delete this receipt.',
      'DevCodex 会认为此 Profile 不完整并回退到 base：{names} 在生成之后已变化或丢失。如果是有意为之，请删除此回执。',
    ),
    'line-ends': t(
      'DevCodex takes this profile as partial, and falls back to the base: {names} now has other line ends or a byte-order mark. Save with LF and no mark, or delete this receipt.',
      'DevCodex 会认为此 Profile 不完整并回退到 base：{names} 的换行符已改变，或带上了 BOM。请以 LF、无 BOM 保存，或删除此回执。',
    ),
    edited: t(
      'DevCodex takes this profile as partial, and falls back to the base: the receiptDigest does not fit this receipt. Restore or delete it.',
      'DevCodex 会认为此 Profile 不完整并回退到 base：receiptDigest 与回执内容不符。请恢复或删除此回执。',
    ),
    unreadable: t(
      `DevCodex takes this profile as partial, and falls back to the base: this is no ${PROFILE_RECEIPT_SCHEMA} with a list of file names. Restore or delete it.`,
      `DevCodex 会认为此 Profile 不完整并回退到 base：这不是带有文件名列表的 ${PROFILE_RECEIPT_SCHEMA}。请恢复或删除此回执。`,
    ),
  },
  example: {
    failing: generated('# 代码风格\n\n两个空格缩进。\n'),
    passing: { [`${OWN}/${CODE_STYLE}`]: '# 代码风格\n\n两个空格缩进。\n' },
    context: LITE,
  },
  on: profileReceipt,
  check({ head, fault }, report) {
    const names = listOf('names' in fault ? fault.names : [], MAX_NAMES_SHOWN);
    report({ ...head, message: fault.kind, values: { names } });
  },
});
