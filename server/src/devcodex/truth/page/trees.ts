/** Reads the directory trees that a fenced block draws, with branches or by indentation alone. */
import type { Line, Span } from '../../../core/text/textFile';
import { hasPlaceholder, saysGoneOrComing } from './hedges';
import { ICON, spanIn, type Piece } from './labels';
import type { Fence } from './page';
import { hasExtension } from './pathTokens';

export interface TreeName {
  /** With forward slashes. */
  readonly value: string;
  readonly span: Span;
}

export interface TreeEntry {
  /** Empty when the line names nothing for certain. `a.js / b.js` is two. */
  readonly names: readonly TreeName[];
  /** Its comment says that it is gone, yet to come, or not kept in the repository. */
  readonly isDisowned: boolean;
  /** It follows a last branch at the same depth, so it may have been meant as that entry's child. */
  readonly afterLast?: TreeEntry;
  readonly children: TreeEntry[];
}

export interface DrawnTree {
  /** The line above the branches, as it is written. */
  readonly heading: string | undefined;
  /** That line as an entry, with the top-level entries as its children. */
  readonly base: TreeEntry;
}

const BRANCH = /^([\s│┃|>]*?)(?:([├┣└╰┗])[─━-]+┬?|([|`+\\])-{2,})\s*/;
const LAST_BRANCHES = '└╰┗`\\';
const COMMENT = /\s{2}|\t|\s(?:\/\/|\/\*|[-–]+\s|<?-+>?\s|<!--)|[#(（:：←→—【]/;
const ICONS = new RegExp(`^(?:${ICON}|[\\s>])+`, 'u');
const SEPARATOR = /^(?:\s+[/|·+&]\s+|\s*[,，、]\s*)/;
const WORD = /^[^\s,，、]+/;
const NAME = /^[\p{L}\p{N}_.@+-][\p{L}\p{N}_.@+/-]{0,500}$/u;
/** "Others" and its like, a bare extension as in `a.js / .mjs`, and alternatives as in `a.js/b.js`. */
const NO_NAME =
  /^(?:其[他它余]|各|更多|(?:etc|others?|more)\.?$|\.(?:[cm]?[jt]sx?|d\.[cm]?ts|json|md)$|[-.+/]+$)|\w\.(?:[cm]?[jt]sx?|json|md|py|rs)\/./;
/** Comments on what a fresh clone may lack. */
const MAY_BE_ABSENT = [
  /(?:自动|运行时|由.{1,20})生成|生成[物，,]|构建产物|\b(?:generated|build output)\b/i,
  /不入库|不提交|空目录|[(（]空[)）]|\b(?:gitignored|not committed|untracked|empty (?:dir|directory|folder))\b/i,
  /如有|[如若]存在|\bif present\b|^[\s#(（]*(?:可选|optional)(?:[。.，,:：)）]|$)|^\s+(?:或|or)\s/i,
];
/** Where a drawing is off by one column, it still means the same depth. */
const SLACK = 1;

export function isFileOrFolder(name: string): boolean {
  return name.endsWith('/') || hasExtension(name);
}

function namesIn(head: Piece): TreeName[] {
  const words: TreeName[] = [];
  let index = 0;
  for (let word = WORD.exec(head.text)?.[0]; word !== undefined; word = WORD.exec(head.text.slice(index))?.[0]) {
    words.push({ value: word.replaceAll('\\', '/'), span: spanIn(head, index, word) });
    index += word.length;
    const separator = SEPARATOR.exec(head.text.slice(index))?.[0];
    if (separator === undefined) break;
    index += separator.length;
  }
  // A comma may be part of a name that is a title.
  if (/[,，、]/.test(head.text.slice(0, index)) && !isFileOrFolder(words[0]?.value ?? '')) return [];
  // `Makefile` is a name, but a plain word is prose when others follow it or when it is not ASCII.
  const isAlone = words.length === 1 && /^[\w@./-]+(?:\s+\P{ASCII}.*)?$/u.test(head.text);
  return words.filter(
    ({ value }) =>
      NAME.test(value) && !NO_NAME.test(value) && !hasPlaceholder(value) && (isAlone || isFileOrFolder(value)),
  );
}

function entryAt(line: Line, column: number, afterLast?: TreeEntry): TreeEntry {
  const from = column + (ICONS.exec(line.text.slice(column))?.[0].length ?? 0);
  const text = line.text.slice(from);
  const head = text.slice(0, COMMENT.exec(text)?.index).trimEnd();
  const names = namesIn({ text: head, start: line.start + from });
  const comment = line.text.slice((names.at(-1)?.span.end ?? line.end) - line.start);
  return {
    names,
    isDisowned: saysGoneOrComing(comment) || MAY_BE_ABSENT.some((words) => words.test(comment)),
    afterLast,
    children: [],
  };
}

/** Puts each entry below the nearest one that begins further left. */
class Nesting {
  readonly #open: { readonly column: number; readonly entry: TreeEntry; readonly isLast: boolean }[] = [];

  constructor(private readonly base: TreeEntry) {}

  add(line: Line, column: number, nameColumn: number, isLast: boolean): void {
    let sibling;
    while ((this.#open.at(-1)?.column ?? -Infinity) >= column - SLACK) sibling = this.#open.pop();
    const entry = entryAt(line, nameColumn, sibling?.isLast ? sibling.entry : sibling?.entry.afterLast);
    (this.#open.at(-1)?.entry ?? this.base).children.push(entry);
    this.#open.push({ column, entry, isLast });
  }
}

function headedBy(line: Line | undefined): DrawnTree {
  const base = line ? entryAt(line, 0) : { names: [], isDisowned: false, children: [] };
  return { heading: line?.text.trim(), base };
}

function isRemark({ text }: Line): boolean {
  return /^[\s│┃|>]*(?:$|#|\/\/|<!--|\.\.\.|…)/.test(text);
}

/** A line with neither a branch nor a trunk begins another tree. */
function branchedTrees(lines: readonly Line[]): DrawnTree[] {
  const trees: DrawnTree[] = [];
  let nesting: Nesting | undefined;
  /** The column of the first branch. Text to the right of it is a comment that goes on. */
  let margin = Infinity;
  for (const line of lines) {
    const [drawing, indent = '', box, ascii] = BRANCH.exec(line.text) ?? [];
    if (drawing === undefined && (isRemark(line) || /^\s*[│┃|]/.test(line.text) || line.text.search(/\S/) > margin))
      continue;
    if (drawing === undefined || !nesting) {
      const tree = headedBy(drawing === undefined ? line : undefined);
      trees.push(tree);
      nesting = new Nesting(tree.base);
      margin = Infinity;
    }
    if (drawing === undefined) continue;
    margin = Math.min(margin, indent.length);
    const column = indent.replaceAll('\t', '    ').length;
    nesting.add(line, column, drawing.length, LAST_BRANCHES.includes(box ?? ascii ?? '?'));
  }
  return trees;
}

/** What `devcodex profile init` writes: each line is one file or folder, and indentation is all the drawing. */
function indentedTrees(lines: readonly Line[]): DrawnTree[] {
  const listed = lines.filter((line) => !isRemark(line));
  const words = listed.map(({ text }) => text.trim().split(COMMENT, 1)[0]?.trim() ?? '');
  const isListing = words.every((word) => /^\S+$/.test(word) || /^\S+\/ /.test(word));
  if (!isListing || !words.some((word) => word.endsWith('/')) || listed.some(({ text }) => /→|[-=]>/.test(text)))
    return [];
  const all = headedBy(undefined);
  const nesting = new Nesting(all.base);
  for (const line of listed) {
    const indent = /^\s*/.exec(line.text)?.[0] ?? '';
    nesting.add(line, indent.replaceAll('\t', '    ').length, indent.length, false);
  }
  const [only, ...others] = all.base.children;
  return only && others.length === 0 ? [{ heading: listed[0]?.text.trim(), base: only }] : [all];
}

const PLAIN_LANGUAGES = new Set(['', 'text', 'txt', 'plain', 'plaintext', 'tree']);

const STRUCTURE_TITLE = /结构|目录|布局|structure|layout|director|folder/i;

/** A graph of calls or of components has branches too, but nothing in it looks like a file. */
function namesFiles({ base }: DrawnTree): boolean {
  const pending = [base];
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    if (entry.names.some(({ value }) => isFileOrFolder(value))) return true;
    for (const each of entry.children) pending.push(each);
  }
  return false;
}

export function treesIn({ lines, language, section }: Fence): DrawnTree[] {
  if (lines.some(({ text }) => BRANCH.test(text))) return branchedTrees(lines).filter(namesFiles);
  // With no indentation, it may as well be the text of an ignore file.
  const isNested = lines.some(({ text }) => text.search(/\S/) > (lines[0]?.text.search(/\S/) ?? 0));
  return PLAIN_LANGUAGES.has(language) && (isNested || STRUCTURE_TITLE.test(section.title)) ? indentedTrees(lines) : [];
}
