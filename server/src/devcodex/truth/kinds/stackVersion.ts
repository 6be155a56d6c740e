/**
 * `框架：Vue 2` or `fastify ^4.2` in a section on the technology stack, held against the declared range. Only a package
 * that the project declares is a claim here: any other word before a number may be anything.
 */
import { semver } from '../../../core/runtime/libraries';
import type { Claim } from '../claim';
import { isDisowned, isForbidden } from '../page/hedges';
import { spanIn } from '../page/labels';
import { LIST_ITEM, type Page, type ProseLine } from '../page/page';
import { declarationsOf, dependencyVerdict, isProduct } from '../repository/dependencies';
import type { Repository } from '../repository/repository';
import { isDependencyTable } from './dependencyTable';
import { fittedTo } from './fact';
import type { Survey } from './kind';

const STACK_TITLE = /技术栈|技术选型|工具链|依赖|\bstack\b|dependenc|toolchain|tooling/i;
/** A line that compares versions, or says which ones work, does not say which one is in use. */
const COMPARES = /升级|迁移|兼容|支持|之前|以前|起|→|->|\b(?:upgrad|migrat|compatib|support|since|before|until|from)/i;

/** A name, what may stand between it and its version, and the version. A count or a measure has words after it. */
const MENTION =
  /(?<![\w@/.-])((?:@[a-z0-9][\w.-]{0,99}\/)?[a-z][\w.-]{0,99})([\s`*]{0,4}[\s@|:：(（][\s`*]{0,20})([\^~]?v?\d{1,3}(?:\.(?:\d+|x)){0,2})(?=[`*]*\s*(?:$|[|,，、;；。(（)）—]|\.(?:\s|$))|[`*]*\s+[+/-]\s)/gi;

/** People write `Next.js` and `Vue` for `next` and `vue`. */
function declaredName(repository: Repository, written: string): string | undefined {
  const name = written.toLowerCase();
  return [name, name.replace(/\.js$/, '')].find((each) => declarationsOf(repository, each).length > 0);
}

function claimsIn(page: Page, line: ProseLine, repository: Repository): Claim[] {
  return [...line.text.matchAll(MENTION)].flatMap(({ 1: name = '', 2: gap = '', 3: value = '', index }) => {
    const isRange = /^[\^~]/.test(value);
    const subject = isRange || !isProduct(name) ? declaredName(repository, name) : undefined;
    const span = spanIn(line, index + name.length + gap.length, value);
    if (subject === undefined || isDisowned(line, spanIn(line, index, name)) || isForbidden(line, span)) return [];
    // "TypeScript 5.3" is said loosely, so only its major version is held against the project.
    const range = isRange ? value : (/0\.\d+|\d+/.exec(value)?.[0] ?? '');
    if (semver.validRange(range) === null) return [];
    const verdict = dependencyVerdict(repository, subject, range);
    const correction = verdict.actual && fittedTo(line, verdict.actual);
    return [{ kind: 'dependency', path: page.path, span, value, subject, correction, ...verdict } as const];
  });
}

export function stackVersionClaims(page: Page, { repository }: Survey): Claim[] {
  const claims: Claim[] = [];
  for (const line of page.lines.values()) {
    const { section, row, text } = line;
    if (!STACK_TITLE.test(section.title) || COMPARES.test(text) || COMPARES.test(section.title)) continue;
    const isEntry = row ? !isDependencyTable(row.header) && !COMPARES.test(row.header.line.text) : LIST_ITEM.test(text);
    if (isEntry) claims.push(...claimsIn(page, line, repository));
  }
  return claims;
}
