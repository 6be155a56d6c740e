/**
 * `.eslintrc.js` in a code span. A bare file name may lie anywhere, or nowhere, so it is stale only when the project
 * root configures the same tool in a file of another name.
 */
import { child, dirname } from '../../../core/paths';
import type { Claim } from '../claim';
import { isDisowned, isExample, isForbidden } from '../page/hedges';
import type { Page, ProseLine } from '../page/page';
import { pathVerdict, usualFolders } from '../repository/paths';
import type { Survey } from './kind';
import { vanishedFrom } from './pathSpan';

const TOOLS =
  'eslint|prettier|stylelint|commitlint|babel|jest|vitest|mocha|playwright|vite|rollup|webpack|tsup|nuxt|next|tailwind|postcss';
const CONFIG_NAME = new RegExp(`^(?:\\.(${TOOLS})rc|(${TOOLS})\\.config)\\.(?:[cm]?[jt]s|json|ya?ml)$`);

function toolOf(name: string): string | undefined {
  const match = CONFIG_NAME.exec(name);
  return match?.[1] ?? match?.[2];
}

function claimsIn(page: Page, line: ProseLine, survey: Survey, root: string): Claim[] {
  const { repository } = survey;
  const { files } = repository;
  return line.spans.flatMap(({ text: value, start, end, outer }): Claim[] => {
    const tool = toolOf(value);
    if (tool === undefined || vanishedFrom(survey, value) !== undefined) return [];
    const present = files.list(root).find(({ name }) => toolOf(name) === tool)?.name;
    // A line that names both files is comparing them.
    if (present === undefined || (present !== value && line.text.includes(present))) return [];
    if ([isDisowned, isForbidden, isExample].some((hedge) => hedge(line, outer))) return [];
    const inPackages = (): string[] => repository.packages.map(({ path }) => dirname(path));
    const verdict = pathVerdict(repository, value, usualFolders(repository), inPackages);
    const successor = verdict?.status === 'stale' && { sources: [{ path: child(root, present) }], correction: present };
    return verdict ? [{ kind: 'path', path: page.path, span: { start, end }, value, ...verdict, ...successor }] : [];
  });
}

export function toolConfigClaims(page: Page, survey: Survey): Claim[] {
  const { root } = survey.repository;
  return root === undefined ? [] : [...page.lines.values()].flatMap((line) => claimsIn(page, line, survey, root));
}
