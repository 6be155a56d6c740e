/** A review as a page: Markdown with links for the editor, and plain text for a terminal or an agent. */
import type { WorkspaceView } from '../../../core/features';
import { localize, t, type Language, type Text } from '../../../core/language';
import { code, codeBlock, linkToLine, plain } from '../../../core/markdown/escape';
import { basename, canonical } from '../../../core/paths';
import type { ProfileReview, ProfileReviewItem, ProfileReviewSection } from '../../api';
import { reviewOf } from './index';

const CAVEAT = t(
  'This was read from the text; nothing was run. Check, Compile, Preview and NeuroBook run all of the file with no sandbox, and code can hide what it does. Use this as a guide to reading the source, not in its place.',
  '以下内容全部读自文本，没有运行任何代码。检查、编译、预览以及 NeuroBook 都会在没有沙箱的情况下运行整个文件，而代码可以隐藏其真实行为。请把本页当作阅读源码的指引，而不是替代。',
);

const SECTIONS: readonly [ProfileReviewSection, Text][] = [
  ['powerfulTools', t('Tools that write, run commands or reach the web', '会写入、执行命令或联网的工具')],
  ['otherTools', t('Other tools', '其他工具')],
  ['imports', t('Imports', '导入')],
  ['hooks', t('Hooks and other code that NeuroBook calls', 'Hook 及其他由 NeuroBook 调用的代码')],
  ['schemas', t('Schemas', 'Schema')],
  ['filesRead', t('Files read into the prompt', '引入提示词的文件')],
  ['prose', t('Prompt text, and other prose', '提示词及其他文字')],
];

interface Style {
  /** Formats a sentence of ours, which may hold a name of the author's. */
  sentence(text: string, isStressed: boolean): string;
  place(title: string, item: ProfileReviewItem): string;
}

function pageOf(review: ProfileReview, language: Language, style: Style): string {
  const say = (text: Text): string => localize(text, language);
  const linkOf = (item: ProfileReviewItem): string => {
    const { file, line } = item;
    return style.place(
      file === review.file ? say(t(`line ${line}`, `第 ${line} 行`)) : `${basename(file)}:${line}`,
      item,
    );
  };
  const entry = (section: ProfileReviewSection, item: ProfileReviewItem): string => {
    const { subject, note, isRisk } = item;
    if (section === 'prose') return `${linkOf(item)}\n\n${codeBlock(subject)}\n`;
    return `- ${[code(subject), linkOf(item), ...(note === null ? [] : [style.sentence(note, isRisk)])].join(' · ')}`;
  };
  const blocks = [
    `# ${say(t('Review of', '审阅'))} ${code(review.key)}`,
    [review.name, review.file, ...review.helpers].map(code).join(' · '),
    `> ${say(CAVEAT)}`,
    ...review.warnings.map((warning) => style.sentence(warning, true)),
    ...SECTIONS.flatMap(([section, title]) => [
      `## ${say(title)}`,
      review[section].map((item) => entry(section, item)).join('\n') || say(t('None seen.', '未发现。')),
    ]),
  ];
  return blocks.join('\n\n').trimEnd();
}

export function plainReview(review: ProfileReview, language: Language): string {
  return pageOf(review, language, {
    sentence: (text, isStressed) => (isStressed ? `**${text}**` : text),
    place: (title) => title,
  });
}

export function reviewDocument({ files }: Pick<WorkspaceView, 'files'>, argument: string): Text {
  const path = canonical(argument);
  const cwd = files.workingFolder(path);
  const inLanguage = (language: Language): string =>
    pageOf(reviewOf(files, path, cwd, language), language, {
      sentence: (text, isStressed) => (isStressed ? `**${plain(text)}**` : plain(text)),
      place: (title, { file, line }) => linkToLine(title, canonical(file, cwd), line),
    });
  return t(inLanguage('en'), inLanguage('zh-CN'));
}
