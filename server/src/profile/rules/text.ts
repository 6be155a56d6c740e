/** Advice on the text of a prompt. */
import type * as TS from 'typescript';
import { t } from '../../core/language';
import { defineRule, unsafe } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { replace, type FileEdit } from '../edits/fileEdit';
import { Importer } from '../edits/importer';
import type { Profile } from '../model/profile';
import { elementsOf, isMisplaced, type PromptText } from '../model/prompt';
import { sourceOf } from '../model/syntax/source';
import { soundProfile } from './checkers';
import { example } from './examples';

function indentOf(piece: string): number {
  return piece.length - piece.trimStart().length;
}

function least(indents: readonly number[]): number {
  return indents.reduce((a, b) => Math.min(a, b), Infinity);
}

/** Whether indentation stays in the prompt, because `profileText` measures text after a `${}` as a new line. */
function keepsIndentation({ head, templateSpans }: TS.TemplateExpression): boolean {
  const parts = [head, ...templateSpans.map(({ literal }) => literal)].map(({ rawText = '' }) => rawText.split('\n'));
  const isText = (piece: string): boolean => piece.trim() !== '';
  const followers = parts
    .slice(1)
    .map(([piece = '']) => piece)
    .filter(isText);
  const lines = parts.flatMap((pieces, index) => (index === 0 ? pieces : pieces.slice(1))).filter(isText);
  const beforeValues = parts.slice(0, -1).flatMap((pieces) => pieces.slice(1).slice(-1));
  const indent = least((lines.length > 0 ? lines : beforeValues).map(indentOf));
  return indent !== Infinity && least(followers.map(indentOf)) < indent;
}

/** Turns JSX text into `profileText`. No edits if the text would change, since a template is raw and is trimmed. */
function intoTemplate(profile: Profile, { node, span }: PromptText): FileEdit[] {
  const { file } = sourceOf(node);
  const text = file.slice(span);
  const touchesNeighbour = (gap: string, mark: string | undefined): boolean =>
    !gap.includes('\n') && (gap !== '' || mark === '{' || mark === '}');
  const before = file.text.slice(node.pos, span.start);
  const after = file.text.slice(span.end, node.end);
  if (/`|\\u|&#?\w+;/.test(text)) return [];
  if (touchesNeighbour(before, file.text[node.pos - 1]) || touchesNeighbour(after, file.text[node.end])) return [];
  const firstLine = file.lineAt(span.start).text;
  const margin = firstLine.slice(0, indentOf(firstLine));
  const [first = '', ...rest] = text.split('\n');
  const common = Math.min(
    least(rest.filter((line) => line.trim() !== '').map(indentOf)),
    before.includes('\n') ? margin.length : Infinity,
  );
  const step = margin.includes('\t') ? '\t' : '    ';
  const lines = [first, ...rest.map((line) => line.slice(common))].map((line) =>
    line.trim() === '' ? '' : margin + step + line,
  );
  const importer = new Importer(profile, node);
  return [replace(span, `{${importer.name('profileText')}\`\n${lines.join('\n')}\n${margin}\`}`), ...importer.edits()];
}

export const textLayout = defineRule({
  id: 'profile/text-layout',
  severity: 'info',
  summary: t('The model gets this text in another layout than you see.', '模型收到的文本排版与你看到的不同。'),
  explanation: t(
    'JSX joins the lines of a text with spaces, so lists and headings run together. `profileText` keeps lines and removes their indentation, but it also measures the text that follows a `${}`: after `${x}.` the indent is 0, and all of it stays.',
    'JSX 会用空格把多行文本连成一行，列表和标题因此挤在一起。`profileText` 会保留换行并去掉缩进，但它也会把 `${}` 之后的文本计入缩进：`${x}.` 会使缩进变为 0，所有缩进都被保留。',
  ),
  messages: {
    joined: t(
      'JSX joins these lines into one. To keep the line breaks, use a profileText template.',
      'JSX 会把这几行连成一行。若要保留换行，请使用 profileText 模板。',
    ),
    indented: t(
      'Text follows a substitution on its line, so profileText leaves the indentation in the prompt. End each line with its substitution, or move that text into it.',
      '插值之后同一行还有文本，profileText 因此会把缩进留在提示词中。请让插值位于行尾，或把该文本并入插值。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t('Turn JSX text into a `profileText` template.', '把 JSX 文本改为 `profileText` 模板。'),
  },
  example: example(
    { prompt: '<System>\n  - Be brief.\n  - Be kind.\n</System>' },
    { prompt: '<System>\n  {profileText`\n    - Be brief.\n    - Be kind.\n  `}\n</System>' },
  ),
  on: soundProfile,
  check({ profile }, report) {
    for (const content of [...elementsOf(profile).values()].flatMap((element) => element.content)) {
      if (content.kind !== 'text' || !ts.isJsxText(content.node) || isMisplaced(content)) continue;
      const { path, start, end } = content.span;
      const lineEnd = sourceOf(content.node).file.lineAt(start).end;
      if (end <= lineEnd) continue;
      const fix = unsafe(t('Use profileText', '改用 profileText'), ...intoTemplate(profile, content));
      report({ ...profile.at({ path, start, end: lineEnd }), message: 'joined', fixes: [fix] });
    }
    for (const tagged of profile.sources.flatMap(({ templates }) => templates)) {
      const { tag, template } = tagged;
      if (!ts.isTemplateExpression(template) || !profile.resolver.isProfileText(tagged)) continue;
      if (keepsIndentation(template)) report({ ...profile.at(tag), message: 'indented' });
    }
  },
});

/** Matches a user's home folder, also with doubled backslashes, but not inside a longer path or a web address. */
export const PERSONAL_PATH =
  /(?:(?<![\w.}~-])|(?<=\\[nt]))(?:\/(?:Users|home)\/[^\s/\\"'`<>{}$*]{1,64}\/|[A-Za-z]:\\{1,2}Users\\{1,2}[^\s/\\"'`<>{}$*%，。]{1,64})/g;

export const personalPath = defineRule({
  id: 'profile/personal-path',
  severity: 'hint',
  summary: t("The prompt holds a path from one person's computer.", '提示词中含有某台个人电脑上的路径。'),
  explanation: t(
    'A profile lasts, and is shared. One-off details belong in the input of a session, or in the settings.',
    'Profile 会长期使用并被分享。一次性的细节应放在会话输入或设置中。',
  ),
  messages: {
    found: t(
      '{path} exists on one computer only. Use a path in the workspace, or take it as an input.',
      '{path} 只存在于一台电脑上。请使用工作区内的路径，或通过输入传入。',
    ),
  },
  example: example(
    { prompt: '<System>Read /Users/mei/draft.md first.</System>' },
    { prompt: '<System>Read manuscript/draft.md first.</System>' },
  ),
  on: soundProfile,
  check({ profile }, report) {
    const suspects = profile.sources.filter(({ file }) => /Users[/\\]|\/home\//.test(file.text));
    for (const literal of suspects
      .flatMap(({ literals }) => literals)
      .filter((each) => !ts.isRegularExpressionLiteral(each))) {
      const span = profile.span(literal);
      for (const { 0: path, index } of profile.text(literal).matchAll(PERSONAL_PATH)) {
        report({
          ...profile.at({ ...span, start: span.start + index, end: span.start + index + path.length }),
          message: 'found',
          values: { path },
        });
      }
    }
  },
});
