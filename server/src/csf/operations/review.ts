import { Type } from '@sinclair/typebox';
import { localize, t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { relative } from '../../core/paths';
import { suppressedIn } from '../../core/rules/suppressions';
import { isIgnored, levelsFor } from '../../core/settings/settings';
import type { CsfReviewed } from '../api';
import { repositoryOf } from '../../core/repository';
import { locateRoot } from '../inbox/locate';
import { review } from '../review/review';
import { AS, optionalText, role, ROOT } from './parameters';

/** What `check --as` adds to the findings that an editor already shows. */
export const reviewChanges = defineOperation({
  name: 'inbox review',
  editorOnly: true,
  summary: t("Hold git's changes against what a role may write.", '按角色的写权限检查 git 变更。'),
  effect: 'reads',
  input: Type.Object({ as: role, root: optionalText }),
  parameters: { as: AS, root: ROOT },
  async run(input, call): Promise<CsfReviewed> {
    const { files, cwd, language } = call;
    const { folder } = await locateRoot(input.root, call);
    const found = await review({ role: input.as, paths: [repositoryOf(files, folder) ?? folder] }, call);
    const findings = found.flatMap(({ rule, path, span, ...finding }) => {
      const file = files.read(path);
      const severity = levelsFor(files, path).get(rule) ?? finding.severity;
      if (severity === 'off' || isIgnored(files, path) || (file && suppressedIn(file)(rule, span.start))) return [];
      const line = (file?.positionAt(span.start).line ?? 0) + 1;
      return [{ file: relative(cwd, path), line, rule, severity, message: localize(finding.message, language) }];
    });
    return { findings };
  },
  format: ({ findings }) =>
    findings.map(({ file, line, rule, message }) => `${file}:${line} ${rule} ${message}`).join('\n'),
});
