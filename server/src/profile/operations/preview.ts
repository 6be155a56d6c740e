import { Type } from '@sinclair/typebox';
import { messageOf, WrongCall } from '../../core/errors';
import { oneOf } from '../../core/json/schema';
import { localize, t, type Text } from '../../core/language';
import { defineOperation, type Parameter } from '../../core/operation';
import { canonical } from '../../core/paths';
import type { ProfileCost, ProfileExcerpt, ProfilePreview } from '../runner/api';
import { previewAgainstSystem } from '../runner/preview/comparison';
import { costOf } from '../runner/preview/cost';
import { excerptOf, excerptText } from '../runner/preview/excerpt';
import { costLines, previewLines } from '../runner/preview/format';
import { SAMPLE } from '../runner/preview/inputs';
import { previewProfile } from '../runner/preview/preview';
import { resolveTarget, TARGETS_INPUT, TARGETS_PARAMETERS } from '../workspace/targets';
import { RUN_INPUT, RUN_PARAMETERS } from './parameters';

const anyJson = Type.Optional(Type.Unknown());

/** A parameter whose value on the command line is JSON, `@FILE`, or the literal `word`. */
function jsonParameter(flag: string, description: Text, word?: string): Parameter {
  const parse: Parameter['parse'] = (written, { cwd, files }) => {
    if (written === word) return word;
    const text = written.startsWith('@') ? files.read(canonical(written.slice(1), cwd))?.text : written;
    if (text === undefined) {
      throw new WrongCall(
        t(`--${flag}: the file ${written.slice(1)} cannot be read.`, `--${flag}：无法读取文件 ${written.slice(1)}。`),
      );
    }
    try {
      return JSON.parse(text) as unknown;
    } catch (error) {
      const cause = messageOf(error);
      throw new WrongCall(
        t(
          `--${flag} needs JSON: ${cause}. If your shell eats the quotes, put it in a file and pass @FILE.`,
          `--${flag} 需要 JSON：${cause}。如果 shell 吞掉了引号，可写入文件后传 @FILE。`,
        ),
      );
    }
  };
  return { description, value: 'JSON|@FILE', parse, toolType: word === undefined ? 'object' : ['object', 'string'] };
}

export const profilePreview = defineOperation({
  name: 'profile preview',
  tool: 'profile_preview',
  summary: t(
    'Show what the model would receive from a profile: all of it, a summary, or one section. Runs its code.',
    '显示模型将从 Profile 收到的内容：全部、摘要或其中一部分。会运行其代码。',
  ),
  effect: 'runs',
  input: Type.Object({
    target: Type.String(),
    system: TARGETS_INPUT.system,
    ...RUN_INPUT,
    initial: anyJson,
    payload: anyJson,
    settings: anyJson,
    vars: anyJson,
    clientState: anyJson,
    message: Type.Optional(Type.String()),
    mode: Type.Optional(oneOf(['normal', 'plan', 'discuss'])),
    turn: Type.Optional(Type.Integer({ minimum: 1 })),
    resetHome: Type.Optional(Type.Boolean()),
    tokenizer: Type.Optional(oneOf(['estimate', 'o200k'])),
    diff: Type.Optional(Type.Boolean()),
    summary: Type.Optional(Type.Boolean()),
    section: Type.Optional(oneOf(['system', 'history', 'modelContext', 'appending', 'details'])),
    page: Type.Optional(Type.Integer({ minimum: 1 })),
  }),
  parameters: {
    target: { ...TARGETS_PARAMETERS.targets, description: t('a profile file or key', 'Profile 文件或 key') },
    system: TARGETS_PARAMETERS.system,
    ...RUN_PARAMETERS,
    initial: {
      ...jsonParameter('initial', t('ctx.initial (default: a sample)', 'ctx.initial（默认为示例值）')),
      alias: 'input-json',
    },
    payload: jsonParameter(
      'payload',
      t('ctx.invocation.payload, or "sample"', 'ctx.invocation.payload，或写 "sample"'),
      SAMPLE,
    ),
    settings: jsonParameter('settings', t('values laid over the stored settings', '覆盖在已保存设置之上的值')),
    vars: {
      ...jsonParameter(
        'vars',
        t('variables by path, or an array of them, one for each turn', '以路径为键的变量，或每轮一项的数组'),
      ),
      toolType: ['object', 'array'],
    },
    clientState: jsonParameter('client-state', t("the browser's state", '浏览器端的状态')),
    message: { description: t("the user's message", '用户的消息'), value: 'TEXT' },
    mode: { description: t("the session's mode", '会话模式') },
    turn: { description: t('render this many turns, and show the last', '渲染这么多轮，并显示最后一轮'), value: 'N' },
    resetHome: { description: t("run the home's reset, on a copy", '在副本上运行 home 的 reset') },
    tokenizer: { description: t('how tokens are counted (default estimate)', 'token 的计数方式（默认 estimate）') },
    diff: {
      description: t(
        "show what an override changes in the system version's prompt",
        '显示覆盖文件相对系统版本的提示词差异',
      ),
    },
    summary: {
      description: t(
        "print no prompt, only each section's tokens and the ten parts that cost most",
        '不输出提示词，只列出各部分的 token 和占用最多的十项内容',
      ),
    },
    section: {
      description: t(
        'print only this part; details are the inputs, tools, skills and policy',
        '只输出这一部分；details 指输入、工具、Skill 和策略',
      ),
    },
    page: {
      description: t('of a long section; each has at most 20,000 characters', '较长部分的页码；每页最多 20,000 个字符'),
      value: 'N',
    },
  },
  async run(input, context): Promise<ProfilePreview | ProfileCost | ProfileExcerpt> {
    const { summary, section, page, diff } = input;
    if (page !== undefined && !section)
      throw new WrongCall(t('A page needs a section.', 'page 需要与 section 一起使用。'));
    if ([summary, section, diff].filter(Boolean).length > 1) {
      throw new WrongCall(t('Ask for only one of summary, section and diff.', 'summary、section 和 diff 只能选其一。'));
    }
    const path = await resolveTarget(input.target, input, context);
    const preview = await (input.diff ? previewAgainstSystem : previewProfile)(path, input, context);
    if (section) return excerptOf(preview, section, page ?? 1, context.language);
    return summary ? costOf(preview) : preview;
  },
  format(result, language) {
    if ('text' in result) return excerptText(result, language);
    return ('messages' in result ? previewLines(result) : costLines(result))
      .map((line) => localize(line, language))
      .join('\n');
  },
});
