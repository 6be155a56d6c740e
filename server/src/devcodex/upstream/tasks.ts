/** The files of a task, and the words in them that DevCodex reads. */
export const TASK_KINDS = ['requirements', 'bugs', 'optimizations', 'scenario-tests'] as const;
export type TaskKind = (typeof TASK_KINDS)[number];
export type TaskStatus = 'active' | 'completed' | 'rejected';

export const IDENTITY_FILE = '.memory/task.json';
export const SESSIONS_FILE = '.memory/sessions.md';
/** A task whose folder holds this file is completed, whatever its sessions say. */
export const ARCHIVE_MARK = '.archived';

/** The first line of `sessions.md` that matches this gives the task's status. */
export const STATUS_LABEL = /当前状态|\bstatus\b/i;

/** The words of each status. The first row with a word on the status line decides; with none, the task is active. */
export const STATUS_WORDS: readonly { readonly status: TaskStatus; readonly words: readonly string[] }[] = [
  { status: 'rejected', words: ['❌', 'rejected', '已拒绝', '已废弃'] },
  { status: 'active', words: ['🔄', 'active', '进行中', '执行中'] },
  { status: 'completed', words: ['✅', 'completed', 'closed', '已完成'] },
];

/** The checkpoints at which a user confirms a document. */
export const CHECKPOINTS = ['CP1', 'CP2', 'CP3'];
export const CONFIRMED_MARK = '✅';
