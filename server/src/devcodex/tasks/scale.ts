/** The limits of DevCodex's oldest release on how many tasks, and how many bytes of them, it searches. */
import { Refusal } from '../../core/errors';
import type { Files } from '../../core/files/files';
import { t, type Text } from '../../core/language';
import { join } from '../../core/paths';
import { OLDEST_RELEASE, type SearchLimit } from '../upstream/releases';
import { ARCHIVE_MARK, IDENTITY_FILE, SESSIONS_FILE } from '../upstream/tasks';
import { documentPath, sessionsAt } from './sessions';
import type { Task } from './tasks';

const MEBIBYTE = 1024 * 1024;

/** How many bytes DevCodex reads of a task. It reads a document once for each row that confirms it. */
function bytesOf(files: Files, { folder, target }: Task): number {
  const confirmations = sessionsAt(files, join(folder, SESSIONS_FILE))?.confirmations ?? [];
  return [
    ...[IDENTITY_FILE, SESSIONS_FILE, ARCHIVE_MARK].map((name) => join(folder, name)),
    ...confirmations.flatMap((each) => documentPath(files, target.activeRoot, folder, each) ?? []),
  ].reduce((sum, path) => sum + (files.kind(path) === 'file' ? (files.stat(path)?.size ?? 0) : 0), 0);
}

function blocked(found: Text, limit: string): Refusal {
  const text = t(
    `${found.en}, and DevCodex ${OLDEST_RELEASE.version} searches at most ${limit}. Move old tasks away, or declare a later pluginVersion.`,
    `${found.zh}，而 DevCodex ${OLDEST_RELEASE.version} 的查找上限是 ${limit}。请移走旧任务，或声明更高的 pluginVersion。`,
  );
  return new Refusal('TASK_INDEX_SCALE_BLOCKED', text);
}

export function scaleRefusal(files: Files, tasks: readonly Task[], limit: SearchLimit): Refusal | undefined {
  if (tasks.length > limit.tasks) {
    return blocked(t(`There are ${tasks.length} tasks`, `共有 ${tasks.length} 个任务`), String(limit.tasks));
  }
  const bytes = tasks.reduce((sum, task) => sum + bytesOf(files, task), 0);
  if (bytes <= limit.mebibytes * MEBIBYTE) return undefined;
  const found = t(
    `The tasks' records and confirmed documents have ${bytes} bytes`,
    `任务记录和已确认的文档共有 ${bytes} 字节`,
  );
  return blocked(found, `${limit.mebibytes} MiB`);
}
