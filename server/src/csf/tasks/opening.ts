/** What upstream's opening brief asks for, as far as a program can know it. */
import type { Files } from '../../core/files/files';
import { compose, t, type Text } from '../../core/language';
import type { CsfBox } from '../api';
import { memosIn } from '../model/memos';
import { nextTask } from '../model/progress';
import { boxesOf, contextOf, workspacePath, type Root } from '../model/root';
import { logName, nextLogNumber } from '../model/sessions';
import { linesOf, type ContextFile } from '../model/syntax/contextFile';
import type { Entry } from '../model/syntax/entry';
import { isBlank, isText } from '../model/syntax/lines';
import { bugsAt } from '../model/workspaceFiles';
import { briefOf } from './briefs';

export interface Opening {
  /** The entries on this role's turn. */
  readonly waiting: readonly { readonly id: string; readonly subject: string }[];
  readonly memos: readonly string[];
  /** Dev's next task. */
  readonly next: { readonly key: string; readonly title: string; readonly brief: string | null } | null;
  /** The open bugs that an entry names. */
  readonly bugs: readonly { readonly id: string; readonly title: string; readonly entries: readonly string[] }[];
  /** The text of §D. */
  readonly nextSession: string;
  readonly logNumber: number;
}

function namedBugs(files: Files, root: Root, entries: readonly Entry[]): Opening['bugs'] {
  const mentions = entries.map(({ id, textLines }) => ({
    id,
    bugs: new Set(textLines.flatMap(({ text }) => text.match(/(?<![A-Za-z])B-\d+/g) ?? [])),
  }));
  return bugsAt(files, workspacePath(files, root, 'bugs')).flatMap(({ id, title, isOpen }) => {
    const naming = mentions.filter(({ bugs }) => bugs.has(id)).map((entry) => entry.id);
    return isOpen && naming.length > 0 ? [{ id, title, entries: naming }] : [];
  });
}

function nextSessionOf(context: ContextFile | undefined): string {
  const lines = (context?.sections ?? [])
    .filter(({ id }) => id === 'D')
    .flatMap((section) => (context ? linesOf(context, section) : []).filter((line) => line !== section.heading));
  return lines
    .filter((line) => isText(line) || isBlank(line))
    .map(({ text }) => text.trimEnd())
    .join('\n')
    .trim();
}

export function openingOf(files: Files, root: Root, role: CsfBox, cwd: string): Opening {
  const context = contextOf(files, root, role);
  const entries = boxesOf(files, root)
    .flatMap((box) => box.entries)
    .filter(({ state }) => state !== 'closed');
  const task = nextTask(context);
  return {
    waiting: entries.filter(({ turn }) => turn === role).map(({ id, subject }) => ({ id, subject })),
    memos: memosIn(context).flatMap(({ text, isOpen }) => (isOpen ? [text] : [])),
    next: task ? { key: task.key, title: task.title, brief: briefOf(task, files, root, cwd) } : null,
    bugs: namedBugs(files, root, entries),
    nextSession: nextSessionOf(context),
    logNumber: nextLogNumber(files, root, role),
  };
}

/** A title with its items below it, or with "none". */
export function listed({ en, zh }: Text, items: readonly string[]): Text {
  const lines = items.map((item) => `\n  ${item}`).join('');
  return t(`${en}:${lines || ' none'}`, `${zh}：${lines || '无'}`);
}

export function openingText(role: CsfBox, { waiting, memos, next, bugs, nextSession, logNumber }: Opening): Text {
  const log = logName(role, logNumber);
  const task = next ? [[next.title, next.brief].filter(Boolean).join('  ')] : [];
  const parts = [
    listed(
      t('Your turn', '轮到你'),
      waiting.map(({ id, subject }) => `${id}  ${subject}`),
    ),
    listed(
      t('Open memos', '未处理的备忘'),
      memos.map((memo) => `- ${memo}`),
    ),
    ...(role === 'dev' ? [listed(t('Next task', '下一个任务'), task)] : []),
    listed(
      t('Open bugs that an entry names', '条目提到的未修复 Bug'),
      bugs.map(({ id, title, entries }) => `${id}  ${title}  (${entries.join(', ')})`),
    ),
    listed(
      t('Plan for this session (§D)', '本次会话的计划（§D）'),
      nextSession === '' ? [] : nextSession.split('\n').map((line) => `> ${line}`.trimEnd()),
    ),
    t(`Next log: ${log}`, `下一份日志：${log}`),
  ];
  return compose((say) => parts.map(say).join('\n'));
}
