import { Type } from '@sinclair/typebox';
import { localize, t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { canonical, relative } from '../../core/paths';
import type { CsfChangedFile, CsfCheckedChanges, CsfRole } from '../api';
import { askingGit, changesIn, repositoryAround, type Changes } from '../git/changes';
import { locateRoot } from '../inbox/locate';
import { contextAt, rootOfContext } from '../model/root';
import { checkRoleChanges } from '../roles/roleCheck';
import { changedSections } from '../roles/sections';
import { AS, optionalFlag, optionalText, role, ROOT } from './parameters';

function changedFile(path: string, role: CsfRole, { before, after }: Changes): Omit<CsfChangedFile, 'file'> {
  const status = !after.files.kind(path) ? 'deleted' : before.has(path) ? 'changed' : 'added';
  const [was, is] = [before, after].map(({ files }) => rootOfContext(files, path) && contextAt(files, path));
  return { status, sections: was && is ? changedSections(role, { before: was, after: is }) : [] };
}

/** What `check --as` adds to the findings that an editor already shows, and the changes that it was about. */
export const checkChangesForEditor = defineOperation({
  name: 'inbox review',
  editorOnly: true,
  summary: t("Hold git's changes against what a role may write.", '按角色的写权限检查 git 变更。'),
  effect: 'reads',
  input: Type.Object({
    as: role,
    root: optionalText,
    staged: optionalFlag,
    unsaved: Type.Optional(Type.Array(Type.String())),
  }),
  parameters: {
    as: AS,
    root: ROOT,
    staged: { description: t('only the staged changes', '只看已暂存的改动') },
    unsaved: { description: t('the files that have unsaved text', '有未保存内容的文件'), isPath: true },
  },
  async run(input, call): Promise<CsfCheckedChanges> {
    const { files, cwd, language } = call;
    const { folder } = await locateRoot(input.root, call);
    return askingGit(async () => {
      const unsaved = input.unsaved?.map((path) => canonical(path, cwd));
      const changes = changesIn(repositoryAround(files, folder), files, { staged: input.staged, unsaved });
      const found = await checkRoleChanges({ role: input.as, named: folder, paths: changes.paths }, changes, call);
      return {
        findings: found.map(({ path, range, rule, severity, message }) => ({
          file: relative(cwd, path),
          line: range.start.line + 1,
          rule,
          severity,
          message: localize(message, language),
        })),
        commit: changes.base,
        changes: changes.paths.map((path) => ({ file: relative(cwd, path), ...changedFile(path, input.as, changes) })),
      };
    });
  },
  format: ({ findings }) =>
    findings.map(({ file, line, rule, message }) => `${file}:${line} ${rule} ${message}`).join('\n'),
});
