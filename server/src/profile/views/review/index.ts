/** Review Profile: what to read before trusting a stranger's profile. Nothing is run. */
import type { Files } from '../../../core/files/files';
import { compose, t, type Text } from '../../../core/language';
import { relative } from '../../../core/paths';
import { profileAt } from '../../model/profile';
import { BUILTIN_ROLES } from '../../workspace/builtins';
import { overriddenBy } from '../../workspace/catalog';
import { summaryOf } from '../../workspace/summary';
import type { ToolUse } from '../boundTools';
import { fileItems, hookItems, importItems, schemaItems, toolItems, unseenTools } from './facts';
import { quoted } from './quoting';
import { wordingBlocks } from './wording';

const CAVEAT = t(
  '> This was read from the text; nothing was run. Check, Compile, Preview and NeuroBook run all of the file with no sandbox, and code can hide what it does. Use this as a guide to reading the source, not in its place.',
  '> 以下内容全部读自文本，没有运行任何代码。检查、编译、预览以及 NeuroBook 都会在没有沙箱的情况下运行整个文件，而代码可以隐藏其真实行为。请把本页当作阅读源码的指引，而不是替代。',
);

const isPowerful = ({ info, effect }: ToolUse): boolean => info === undefined || effect !== undefined;

export function review(files: Files, path: string): Text {
  const profile = profileAt(files, path);
  const file = quoted(relative(files.workingFolder(path), path));
  if (!profile) return t(`${file} cannot be read.`, `无法读取 ${file}。`);
  const summary = summaryOf(files, path);
  const key = quoted(summary.key);
  const replaces = summary.source !== 'system' && (BUILTIN_ROLES.has(summary.key) || overriddenBy(files, summary));
  const warnings = [
    replaces &&
      t(`**In the user root, it replaces the builtin** ${key}.`, `**放在用户目录中时，它会取代内置的** ${key}。`),
    summary.condition === 'broken' &&
      t('**The file does not parse, so these lists may be incomplete.**', '**文件无法解析**，下列内容可能不完整。'),
    !profile.definition &&
      t(
        '**Its definition is not written out, so its tools and hooks cannot be seen.**',
        '**定义没有直接写出**，无法得知其工具和 hook。',
      ),
  ];
  const sections: [Text, Text[]][] = [
    [
      t('Tools that write, run commands or reach the web', '会写入、执行命令或联网的工具'),
      [...toolItems(profile, isPowerful), ...unseenTools(profile)],
    ],
    [t('Other tools', '其他工具'), toolItems(profile, (tool) => !isPowerful(tool))],
    [t('Imports', '导入'), importItems(profile)],
    [t('Hooks and other code that NeuroBook calls', 'Hook 及其他由 NeuroBook 调用的代码'), hookItems(profile)],
    [t('Schemas', 'Schema'), schemaItems(profile)],
    [t('Files read into the prompt', '引入提示词的文件'), fileItems(profile)],
    [t('Prompt text, and other prose', '提示词及其他文字'), wordingBlocks(profile)],
  ];
  return compose((say) => {
    const head = [`# ${say(t('Review of', '审阅'))} ${key}`, `${quoted(summary.name)} · ${file}`, say(CAVEAT)];
    const body = sections.map(
      ([title, items]) => `## ${say(title)}\n\n${items.map(say).join('\n') || say(t('None seen.', '未发现。'))}`,
    );
    return `${[...head, ...warnings.flatMap((each) => (each ? say(each) : [])), ...body].join('\n\n').trimEnd()}\n`;
  });
}
