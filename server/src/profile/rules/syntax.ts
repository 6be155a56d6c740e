import { t, type Text } from '../../core/language';
import { defineRule } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { rowOf } from '../../core/values';
import { anyProfile } from './checkers';
import { example } from './examples';

/** Chinese texts for the parser's common errors, by code, since it speaks only English. `{}` is what it quotes. */
const SYNTAX_ERRORS: Readonly<Record<number, string>> = {
  1002: '字符串未闭合。',
  1003: '此处应为标识符。',
  1005: '此处应为“{}”。',
  1010: '注释未闭合。',
  1109: '此处应为表达式。',
  1127: '无效字符。',
  1128: '此处应为声明或语句。',
  1136: '此处应为属性。',
  1160: '模板字符串未闭合。',
  1381: 'JSX 文本中的 } 须写作 {"}"}。',
  1382: 'JSX 文本中的 > 须写作 {">"}。',
  2657: '并列的 JSX 元素须有一个共同的父元素。',
  17002: '此处应为“{}”的结束标签。',
  17008: 'JSX 元素“{}”缺少结束标签。',
};

function syntaxErrorText(code: number, english: string): Text {
  const subject = /'(.*)'/.exec(english)?.[1] ?? '';
  return t(english, SYNTAX_ERRORS[code]?.replace('“{}”', () => `“${subject}”`) ?? english);
}

/** The marks that a Chinese input method types in place of ASCII ones, apart from plain full-width forms. */
const CHINESE_MARKS = {
  '“': '"',
  '”': '"',
  '‘': "'",
  '’': "'",
  '。': '.',
  '、': ',',
  '【': '[',
  '】': ']',
  '《': '<',
  '》': '>',
};

/** A hint on what caused a syntax error. The token that the parser wanted says little to someone writing prose. */
function likelyCause(text: string, offset: number): Text | string {
  const found = text.charAt(offset);
  const meant = /[！-～]/.test(found) ? found.normalize('NFKC') : rowOf<string>(CHINESE_MARKS, found);
  if (text[offset - 1] === '`') {
    // The hint avoids a backslash before the backtick, because `profileText` is raw and would keep it.
    return t(
      ' The backtick before this ends the template. For one in the text, write \\u0060.',
      '前面的反引号结束了模板字符串。文本中的反引号请写作 \\u0060。',
    );
  }
  if (meant) return t(` Replace the full-width ${found} with ${meant}`, `请把全角的 ${found} 改为半角的 ${meant}`);
  if (text.startsWith('<!--', offset - 1))
    return t(' In JSX a comment is {/* … */}.', 'JSX 中的注释应写作 {/* … */}。');
  return '';
}

export const syntax = defineRule({
  id: 'profile/syntax',
  severity: 'error',
  summary: t('The file does not parse.', '文件存在语法错误。'),
  explanation: t(
    'NeuroBook cannot compile it. Only the first error is reported, because the others mostly follow from it, and no other rule runs until it is mended. A helper file gets its own finding, and what it exports is unknown meanwhile.',
    'NeuroBook 无法编译该文件。后续错误多由第一个引起，因此只报告第一个；修正之前不运行其他规则。辅助文件会单独报告，在此期间它导出的值视为未知。',
  ),
  messages: { found: t('Syntax error: {reason}{cause}', '语法错误：{reason}{cause}') },
  example: example({ prompt: '<System>Review the chapter.' }),
  silencesOthers: true,
  on: anyProfile,
  check({ profile }, report) {
    for (const { path, file, errors } of profile.isSound ? profile.helpers.all : [profile]) {
      const [error] = errors;
      if (!error) continue;
      const span = { start: error.start, end: Math.min(error.start + error.length, file.text.length) };
      const english = ts.flattenDiagnosticMessageText(error.messageText, ' ');
      report({
        path,
        span,
        message: 'found',
        values: {
          reason: syntaxErrorText(error.code, english),
          cause: likelyCause(file.text, error.start),
        },
      });
    }
  },
});
