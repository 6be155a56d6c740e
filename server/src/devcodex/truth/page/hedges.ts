/** The words that take a claim back: a line may name something without saying that it is there. */
import type { Span } from '../../../core/text/textFile';
import type { Verdict } from '../claim';
import { labelKey } from './labels';
import type { ProseLine, Setting } from './page';

function anyOf(chinese: string, english: string): string {
  return `(?:${chinese}|\\b(?:${english})\\b)`;
}

/** `执行计划` and `计划任务` are things, and say nothing of the future. */
const GONE_OR_COMING = new RegExp(
  anyOf(
    '已删除|已移除|已废弃|已弃用|已下线|不再|(?<!执行|查询|测试)计划(?!任务|模式)|规划|(?:待|尚未|暂未)(?:创建|新建|建立|新增|添加|实现)',
    'removed|no longer|deprecated|planned|not yet|to be (?:created|added)',
  ),
  'i',
);
const FORBIDS = new RegExp(anyOf('不要|禁止|勿|不得|严禁|❌', "do not|don['’]t|never|must not|forbidden"), 'i');

/** These count only right before or after a name. Elsewhere in a line they are mostly about something else. */
const ABSENT_BEFORE = new RegExp(
  `${anyOf(
    '没有|无|不含|不使用|不用|不设|不(?:单独|另行?)?(?:维护|提供|保留)|而非|不是|取代了?|替代了?|代替|(?:旧|原|原来|原先|之前|以前)(?:的|版|为|是|名|路径|目录)?|迁移自|曾[为是]|(?:不要|禁止|勿|得|不)再?(?:创建|新建|新增|添加|引入|恢复)',
    "no|not|without|instead of|rather than|replace[sd]|formerly|previously|was|old|former|(?:moved|renamed|migrated) from|(?:not|do(?:es)?n['’]t|never) (?:create|add|reintroduce|have|keep|ship)",
  )}(?: an?| the)?$`,
  'i',
);
const ABSENT_AFTER = new RegExp(
  `^(?:目录|文件|folder |directory |file )?${anyOf(
    '已?(?:迁移|移至|移到|迁至|更名|改名|重命名)[到至为]?\\s|已(?:迁|移|更名|改|重命名|合并|并入)|并?不存在|[如若]果?(?:存在|有)|(?:可选|按需)[)）]|存在[时则，,]|(?:由[^，,。;；]{1,20}|自动|运行时)(?:生成|创建)',
    "(?:if|when) (?:present|any|it exists)|optional(?=\\))|does(?: not|n['’]t) exist|is gone|exists(?=,)|(?:is|are) (?:generated|created) (?:by|at|on|when)|will be (?:added|created)|(?:(?:was|were|has|has been|have been) )?(?:moved|renamed|deleted)",
  )}`,
  'i',
);
/** These count anywhere in the clause that leads up to a name. */
const OTHER_TIME = new RegExp(
  `${anyOf('以前|曾经|原先|原来|过去|未来|将来|今后', 'used to|previously|formerly|originally|future')}[^,，;；。|]*$`,
  'i',
);
const EXAMPLE_BEFORE = /(?:如|示例|举例|(?<!\p{Script=Han})例|\be\.g|\bfor example|\bexample|\bsuch as|\blike)$/iu;
const EXAMPLE_SENTENCE = /(?:^|[。;；|]|\. )[\s>*-]*(?:例如|比如|for example|for instance)[^。;；|]*$/i;
const OUTPUT_BEFORE =
  /(?:写入|写到|(?:输出|生成|导出|保存)[到至]|\b(?:writes?|written|saved|exported|output|outputs) (?:to|into)|\b(?:writes|generates|creates))$/i;
const DATA_FILE = /\.(?:md|txt|log|jsonl?|csv|html|xml)`*$/;

/** The header of a column, or the title of a section, that holds what was or will be. */
const PAST_OR_FUTURE_COLUMN =
  /^(?:旧|原(?:路径|位置|名|命令|文件)|迁移前|重构前|目标|安装后|(?:old|before|former|from|target|destination|planned))/;
const PAST_OR_FUTURE_SECTION = new RegExp(
  `已删除|已移除|已废弃|计划中|规划中|(?:后续|未来)(?:计划|规划)|目标(?:目录)?结构|(?:变更|更新|迁移|修订)(?:记录|日志|历史)$|(?:^|版本|发布)历史$|历史(?:记录|版本)$|路线图|\\b(?:removed|deprecated|planned|proposed|roadmap|(?:changelog|(?:^|version |release )history)$)`,
  'i',
);
const EXAMPLE = /示例|举例|例如|\bexamples?\b|\be\.g\./i;

const PLACEHOLDER = /\.\.\.|[…*<>{}$?]|X\.Y|NNN|\bNN?\b|YYYY|\bXX\b|\d\.x\b|\bpath\/to\b/;
const PLACEHOLDER_WORD =
  /xxx|x\.y\.z|yyyy|\b(?:foo|bar|baz)\b|\b(?:your|my|some)[-_]|\b(?:feature|module|component|plugin|skill|service)[-_]?name\b/i;

/** How far from a name its own words may stand, past the other names of a list. */
const REACH = 200;
const FILLER = /[\s*_、,，:：.(（/]/;
/** Between two names, which are spaces here. */
const CONJUNCTION = /(?<= {2})(?:和|与|以?及|或者?|and|or)(?= {2})/g;

export function hasPlaceholder(name: string): boolean {
  return PLACEHOLDER.test(name) || PLACEHOLDER_WORD.test(name);
}

/** For words that hold no name: `src/deprecated/` says nothing of itself. */
export function saysGoneOrComing(words: string): boolean {
  return GONE_OR_COMING.test(words);
}

export function saysForbidden(words: string): boolean {
  return FORBIDS.test(words);
}

export function saysExample(words: string): boolean {
  return EXAMPLE.test(words);
}

/** The heading, and the line above a list or a block if it ends in a colon. */
export function introductionsOf({ section, leadIn }: Setting): string[] {
  return /[:：][\s*]*$/.test(leadIn.slice(-REACH)) ? [section.title, leadIn] : [section.title];
}

/** Whether what stands here is introduced as gone or yet to come. */
export function isPastOrFuture(setting: Setting): boolean {
  return introductionsOf(setting).some((words) => PAST_OR_FUTURE_SECTION.test(words));
}

/** A line may hold hundreds of names, and what is asked of the whole line is the same for each. */
function oncePerLine<T>(compute: (line: ProseLine) => T): (line: ProseLine) => T {
  const known = new WeakMap<ProseLine, T>();
  return (line) => {
    const value = known.get(line) ?? compute(line);
    known.set(line, value);
    return value;
  };
}

/** A line with spaces for its code spans and link targets. */
const wordsOf = oncePerLine((line) => {
  let words = '';
  for (const { outer } of line.spans) {
    words = (words + line.text.slice(words.length, outer.start - line.start)).padEnd(outer.end - line.start);
  }
  return (words + line.text.slice(words.length)).replace(/\]\([^\s()]*\)/g, (target) => ' '.repeat(target.length));
});

const isLineDisowned = oncePerLine((line) => saysGoneOrComing(wordsOf(line)));

/** The words that lead up to a name, without the other names of its list. */
export function wordsBefore(line: ProseLine, { start }: Span): string {
  const end = start - line.start;
  const words = `${wordsOf(line).slice(Math.max(0, end - REACH), end)}  `.replace(CONJUNCTION, ' ');
  let length = words.length;
  while (FILLER.test(words[length - 1] ?? '')) length--;
  return words.slice(0, length);
}

function wordsAfter(line: ProseLine, { end }: Span): string {
  const words = wordsOf(line).slice(end - line.start, end - line.start + REACH);
  return words.replace(/^[\s*_、(（]+/, '');
}

function textAt({ text, start }: ProseLine, span: Span): string {
  return text.slice(span.start - start, span.end - start);
}

export function headerOver({ row }: ProseLine, { start }: Span): string {
  return row?.header.cells[row.cells.findIndex(({ end }) => start <= end)]?.text ?? '';
}

/**
 * Whether the line says that what it names at `span` is gone, absent or yet to come. The finer tests only keep us from
 * a false alarm, so for a name that was found they are spared: most names are, and the tests are slow.
 */
export function isDisowned(line: ProseLine, span: Span, status: Verdict['status'] = 'stale'): boolean {
  if (isLineDisowned(line)) return true;
  return (
    status !== 'aligned' &&
    (isPastOrFuture(line) ||
      [ABSENT_BEFORE, OTHER_TIME].some((words) => words.test(wordsBefore(line, span))) ||
      ABSENT_AFTER.test(wordsAfter(line, span)) ||
      PAST_OR_FUTURE_COLUMN.test(labelKey(headerOver(line, span))))
  );
}

/** A command that must not be run need not exist. */
export function isForbidden(line: ProseLine, span: Span): boolean {
  return [wordsOf(line), headerOver(line, span), line.section.title].some(saysForbidden);
}

/** Whether the name at `span` only shows what such a name looks like. `examples/a.js` is a real example. */
export function isExample(line: ProseLine, span: Span): boolean {
  if (/example/i.test(textAt(line, span))) return false;
  const before = wordsBefore(line, span);
  return EXAMPLE_BEFORE.test(before) || EXAMPLE_SENTENCE.test(before) || saysExample(headerOver(line, span));
}

/** Whether the name at `span` is a file of data that something writes, and so may not have been written yet. */
export function isOutput(line: ProseLine, span: Span): boolean {
  return DATA_FILE.test(textAt(line, span)) && OUTPUT_BEFORE.test(wordsBefore(line, span));
}
