import { bullets, chapters, sentence, table } from './prose';
import { below, merged, times, type Files, type Sample } from './sample';

const ACTIVE_ENTRIES = 8;

/** The oldest entries are active. The others are held or only for information, so that the inbox is never too full. */
function entry(number: number, from: string, to: string) {
  const type = number <= ACTIVE_ENTRIES ? 'assign' : number % 4 === 0 ? 'heads-up' : 'hold-assign';
  const reply =
    number % 2 === 1 ? `[回馈-${to}] ✅ ${sentence(number + 2)}\n「closed」(${to})` : '[回馈] （对方处理后在此追加）';
  return `<!-- @MSG:${number} -->
${type}-${from}→${to} / 第 ${number} 项：导出改为分页
内容：${sentence(number)}${sentence(number + 1)}
来源：\`workspace/DEVNOTES.md\`
${type === 'heads-up' ? '' : `---\n${reply}\n`}<!-- @/MSG:${number} -->`;
}

function section(id: string, title: string, text: string) {
  return `<!-- @SECTION:${id} -->\n## §${title}\n\n${text}\n<!-- @/SECTION:${id} -->\n`;
}

function context(role: string, other: string, entries: number, counter = entries + 1) {
  const progress = table(
    ['节点', '设计', '开发', '阻塞'],
    times(12, (row) => [`N${row} 分页导出`, '✅', row < 8 ? '✅' : '⬜', '—']),
  );
  const inbox = [...times(entries, (index) => entry(index + 1, other, role)), `<!-- @MSG:NEXT:${counter} -->`];
  return [
    `# ${role} context\n`,
    section('A', 'A 固定基座', chapters(1, 9)),
    section('B', 'B 任务窗口', `${progress}\n\n${bullets(2, 10)}`),
    section('C', 'C 上次会话', bullets(3, 8)),
    section('D', 'D 下次会话', bullets(4, 5)),
    section('INBOX', '收件箱', inbox.join('\n\n')),
  ].join('\n');
}

function root(entries: number, hasFault: boolean): Files {
  const bugs = times(20, (row) => [`B-${row + 1}`, `S${(row % 4) + 1}`, sentence(row)]);
  return {
    'cos-context.md': context('CoS', 'Dev', 10, hasFault ? 1 : 11),
    'dev-context.md': context('Dev', 'CoS', entries),
    'workspace/DEVNOTES.md': `# DEVNOTES\n\n${chapters(5, 6)}\n`,
    'workspace/bug-tracker.md': `# Bugs\n\n${table(['编号', '严重度', '现象'], bugs)}\n`,
  };
}

/** Roots named `team0`, `team1` and so on, with `entries` in each Dev inbox. The last one has a stale counter. */
export function csfRoots(count: number, entries = 10): Sample {
  return {
    files: merged(times(count, (index) => below(`team${index}`, root(entries, index === count - 1)))),
    checked: count * 4,
    faults: ['csf/counter-stale'],
  };
}
