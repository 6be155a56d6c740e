/** The rules about file paths that a text cites. */
import { t } from '../../core/language';
import { codeSpans, percentDecoded } from '../../core/markdown/inline';
import { canonical, dirname, join, relative } from '../../core/paths';
import { defineRule } from '../../core/rules/rule';
import { escapeRegExp } from '../../core/text/regExp';
import { foldersOf, projectFolderOf } from '../model/folders';
import { linksIn } from '../model/links';
import { boxByName, contextAt } from '../model/root';
import { linesOfSections } from '../model/syntax/contextFile';
import type { ScannedLine } from '../model/syntax/lines';
import { withoutEmphasis } from '../model/syntax/decoration';
import { linesAt } from '../model/workspaceFiles';
import { contextFile, notesFile } from './checkers';
import { cosInbox, devInbox, entry, QUESTION } from './examples';

const SOURCE_LABEL = /`来源[:：]`|来源[*`]{0,3}[:：](?:\*\*)?/;
/** How much of the text after a label is read. No path is longer, and a line of many labels still takes linear time. */
const MAX_CITATION = 1000;

/** Matches where a path begins. A Chinese word may come directly before it, but `word/` is part of another path. */
const PATH_START = String.raw`(?<![\w./-])(?:(?<!\p{L})/|(?:\.{1,2}/){0,8})`;
const NAME_CHARACTER = '[^\\s`*\'"”’,.;:|<>()[\\]，。；：、！？（）「」【】…]';
/** `raw/目录` and `raw/下的材料` speak of the folder, unless the words go on as a path does. */
const FOLDER_WORDS = String.raw`(?:目录|文件夹|[下里中内][的面])(?!${NAME_CHARACTER}{0,100}(?:/|\.\w))`;

/** Matches a path below a folder, spelt from any of the bases. `src/raw/a.md` is not below `raw`. */
function pathBelow(folder: string, bases: readonly string[]): RegExp {
  const names = bases.map((base) => escapeRegExp(relative(base, folder))).join('|');
  return new RegExp(`${PATH_START}(?:${names})/(?!${FOLDER_WORDS})${NAME_CHARACTER}`, 'u');
}

const RAW_FOLDER = { 'agent-contracts.json': '{ "csf": { "rawDirs": ["raw"] } }\n' };

export const rawMaterialExposed = defineRule({
  id: 'csf/raw-material-exposed',
  severity: 'warning',
  summary: t('Dev is pointed at raw business material.', '把原始业务材料指给了 Dev。'),
  explanation: t(
    'By the isolation principle (隔断原则), Dev works only from what CoS has digested into a task brief. The folder alone, a path after `来源：`, and a line that says `禁止` are not reported.',
    '按隔断原则，Dev 只依据 CoS 消化后写成的任务书（STB）工作。只提到目录本身、写在 `来源：` 之后的路径，以及含 `禁止` 的行不会报告。',
  ),
  messages: {
    found: t(
      'This names a file in {folder}/, which Dev must not read (隔断原则). Put what Dev needs into the task brief.',
      '此处提到了 {folder}/ 中的文件，Dev 不得阅读（隔断原则）。请把 Dev 需要的内容写进任务书。',
    ),
  },
  example: {
    failing: { ...RAW_FOLDER, ...devInbox(entry(1, 'assign-CoS→Dev / 导出改为分页\n内容：要求见 raw/访谈.md')) },
    passing: { ...RAW_FOLDER, ...devInbox(entry(1, 'assign-CoS→Dev / 导出改为分页\n内容：要求见 docs/STB-导出.md')) },
  },
  on: contextFile,
  check({ files, path, root, context }, report) {
    if (context.box !== 'dev') return;
    const { raw, project } = foldersOf(files, root);
    if (raw.length === 0) return;
    const patterns = raw.map((folder) => ({ folder, pattern: pathBelow(folder, [project, root.folder]) }));
    for (const line of [...linesOfSections(context, 'B'), ...context.entries.flatMap(({ lines }) => lines)]) {
      if (line.inert || line.text.includes('禁止')) continue;
      const text = (line.text.split(SOURCE_LABEL, 1)[0] ?? '').replaceAll('\\', '/');
      const found = patterns.find(({ pattern }) => pattern.test(text));
      if (found) report({ path, span: line, message: 'found', values: { folder: relative(project, found.folder) } });
    }
  },
});

/** The link target, code span or word with which a text begins. */
function leadingReference(text: string): string {
  const piece = { text: text.slice(0, MAX_CITATION).replaceAll('**', '').trimStart(), start: 0 };
  const link = piece.text.startsWith('[') ? linksIn(piece.text)[0] : undefined;
  if (link?.start === 0) return link.target;
  const [span] = codeSpans(piece);
  if (span?.outer.start === 0) return span.text.trim();
  return (
    withoutEmphasis(piece.text)
      .trimStart()
      .split(/[\s，。；、（）()]/, 1)[0] ?? ''
  );
}

function citedPaths(text: string): string[] {
  return text
    .split(SOURCE_LABEL)
    .slice(1)
    .map((after) =>
      leadingReference(after)
        .replace(/#.*$/, '')
        .replace(/(?::\d+(?:-\d+)?){1,2}$/, ''),
    )
    .filter((path) => path.includes('/') && /\.\d*[a-z][a-z\d]*$/i.test(path) && !/:\/\/|[{<*]/.test(path));
}

function citesSource({ inert, text }: ScannedLine): boolean {
  return !inert && text.includes('来源');
}

export const sourceMissing = defineRule({
  id: 'csf/source-missing',
  severity: 'warning',
  summary: t('A cited source does not exist.', '注明的来源文件不存在。'),
  explanation: t(
    'Outside material is cited by path so that the next reader can really open it. The path after `来源：`, in an entry or in DEVNOTES, is tried from the file, the root and the project folder. URLs, patterns and bare names are not checked.',
    '引用外部材料要注明路径，后来者才能真正去读。条目或 DEVNOTES 中 `来源：` 之后的路径，会依次从所在文件的目录、根目录和项目目录查找。网址、通配模式和不带目录的名称不检查。',
  ),
  messages: {
    found: t(
      "The source {source} is not there, from this file's folder, the root or the project folder. Correct the path.",
      '从本文件所在目录、根目录和项目目录都找不到来源 {source}。请改正路径。',
    ),
  },
  example: {
    context: { 'docs/导出.md': '# 导出\n' },
    failing: cosInbox(entry(1, `${QUESTION}\n来源：docs/导入.md`)),
    passing: cosInbox(entry(1, `${QUESTION}\n来源：docs/导出.md`)),
  },
  on: [contextFile, notesFile],
  check({ files, root, path }, report) {
    const lines = boxByName(path)
      ? contextAt(files, path)?.entries.flatMap((each) => each.lines.filter(citesSource))
      : linesAt(files, path);
    const exists = (written: string): boolean => {
      // Collapses leading slashes, because looking up `//host/share` would make Windows contact that host.
      const source = written.replaceAll('\\', '/').replace(/^\/+/, '/');
      const bases = [dirname(path), root.folder, projectFolderOf(files, root)];
      return bases.some((base) => files.kind(join(base, source)) ?? files.kind(canonical(source, base)));
    };
    for (const line of lines ?? []) {
      if (!citesSource(line)) continue;
      const source = citedPaths(line.text).find((cited) => !exists(cited) && !exists(percentDecoded(cited)));
      if (source !== undefined) report({ path, span: line, message: 'found', values: { source } });
    }
  },
});
