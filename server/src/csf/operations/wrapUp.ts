import { Type } from '@sinclair/typebox';
import type { Files } from '../../core/files/files';
import { oneOf } from '../../core/json/schema';
import { localize, t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { isInside, relative } from '../../core/paths';
import type { CsfBox } from '../api';
import { askingGit, changesIn, repositoryAround, type Changes } from '../git/changes';
import { locateRoot, readableBoxes } from '../inbox/locate';
import { inboxMissing } from '../inbox/refusals';
import { contextOf, rootAt, type Root } from '../model/root';
import { isLogOf, logsOf } from '../model/sessions';
import { isSameText } from '../model/syntax/comparison';
import { checkRoleChanges } from '../roles/roleCheck';
import { contextMarks, wrapUpItems, wrapUpText } from '../roles/wrapUp';
import { BOXES } from '../upstream/roles';
import { AS, optionalText, ROOT } from './parameters';

/** The role's logs written since the commit. Git often ignores a `log` folder, so there the file's time decides. */
function changedLogs({ repository, base, before, paths }: Changes, files: Files, root: Root, role: CsfBox): string[] {
  const isWritten = (path: string): boolean => {
    const now = files.read(path);
    return now !== undefined && !isSameText(before.files.read(path)?.lines() ?? [], now.lines());
  };
  const known = paths.filter((path) => isLogOf(role, path) && isWritten(path));
  const unknown = logsOf(files, root, role).filter(
    (path) => !before.has(path) && !paths.includes(path) && isWritten(path),
  );
  if (unknown.length === 0) return known;
  const committedMs = 1000 * Number(repository.answer(['log', '-1', '--format=%ct', base]));
  return [...known, ...unknown.filter((path) => (files.stat(path)?.mtimeMs ?? 0) >= committedMs)];
}

export const wrapUp = defineOperation({
  name: 'wrap-up',
  tool: 'wrap_up',
  summary: t(
    'List what a CSF role must still do before its session ends, compared with the last commit. It writes nothing.',
    '对照最近一次提交，列出 CSF 角色在结束会话前还要做的事。不写入任何内容。',
  ),
  effect: 'reads',
  input: Type.Object({ as: oneOf(BOXES), root: optionalText }),
  parameters: { as: AS, root: ROOT },
  async run({ as: role, root: named }, call) {
    const { files, cwd, language } = call;
    const root = await locateRoot(named, call);
    readableBoxes(files, root);
    if (root.contexts[role] === undefined) throw inboxMissing(role);
    return askingGit(async () => {
      const changes = changesIn(repositoryAround(files, root.folder), files);
      const committed = rootAt(changes.before.files, root.folder);
      const before = {
        ...contextMarks(committed && contextOf(changes.before.files, committed, role)),
        changedLogs: changedLogs(changes, files, root, role),
      };
      const errors = [
        ...(await call.check(isInside(root.folder, cwd) ? [cwd] : [cwd, root.folder])),
        ...(await checkRoleChanges({ role, named: named && root.folder, paths: changes.paths }, changes, call)),
      ].filter(({ severity }) => severity === 'error');
      const [first] = errors;
      const firstError = first && { path: first.path, line: first.range.start.line + 1 };
      const items = wrapUpItems({ files, root, role, before, errors: errors.length }).map(({ item, done, ...rest }) => {
        const place = item === 'findings' ? firstError : rest.place;
        const message = localize(rest.message, language);
        return { item, done, message, file: place ? relative(cwd, place.path) : null, line: place?.line ?? null };
      });
      return { ok: items.every(({ done }) => done), role, items };
    });
  },
  format: ({ role, items }, language) => localize(wrapUpText(role, items), language),
  failed: ({ ok }) => !ok,
});
