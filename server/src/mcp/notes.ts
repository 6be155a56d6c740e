/** What an agent must know of a result that looks complete and is not. */
import { isInside, listOf, relative, t, type Text } from '../service/basics';
import type { ConfinedDisk, ServedFolders } from './servedFolders';

const MOST_NAMED = 10;

export function notesOn(result: object, cwd: string, served: ServedFolders, { withheld }: ConfinedDisk): Text[] {
  const notes: Text[] = [];
  const fileCount = 'diagnostics' in result && 'files' in result ? result.files : undefined;
  if (fileCount === 0) {
    notes.push(
      t(
        `Nothing was checked: no NeuroBook profile, DevCodex or CSF file was found. The working directory is ${cwd}; if the project is elsewhere, give its folder as "cwd", or start the server there.`,
        `没有检查任何文件：未找到 NeuroBook Profile、DevCodex 或 CSF 文件。当前工作目录是 ${cwd}；如果项目在别处，请用 cwd 指明，或在该处启动服务。`,
      ),
    );
  }
  const others = served.folders.filter((folder) => !isInside(folder, cwd) && !isInside(cwd, folder));
  if (fileCount !== undefined && others.length > 0) {
    const { en, zh } = listOf(others, MOST_NAMED);
    notes.push(
      t(`Also served, and checked only when named: ${en}.`, `以下目录也在服务范围内，但只有指明时才会检查：${zh}。`),
    );
  }
  if (withheld.folders.size > 0) {
    const { en, zh } = listOf(
      [...withheld.folders].map((path) => relative(cwd, path)),
      MOST_NAMED,
    );
    notes.push(
      t(
        `Not read, because a link leads out of the served folders: ${en}.`,
        `以下目录经由链接指向服务目录之外，未读取：${zh}。`,
      ),
    );
  }
  return notes;
}
