/**
 * `框架：Vue 2` or `fastify ^4.2` in a section on the technology stack, held against the declared range. A word before
 * a number may be anything, so a name that nothing declares is a claim only as a dependency table's row would be.
 */
import { semver } from '../../../core/runtime/libraries';
import type { Claim } from '../claim';
import { isDisowned, isForbidden } from '../page/hedges';
import { spanIn } from '../page/labels';
import { LIST_ITEM, type Page, type ProseLine, type Section } from '../page/page';
import { declarationsOf, dependencyVerdict, isProduct } from '../repository/dependencies';
import type { Repository } from '../repository/repository';
import { claimsToBeDeclared, isDependencyTable } from './dependencyTable';
import { fittedTo } from './fact';
import type { Survey } from './kind';

const STACK_TITLE = /技术栈|技术选型|工具链|依赖|\bstack\b|dependenc|toolchain|tooling/i;
/** Packages that users or the machine bring. */
const NOT_OWN = /可选|全局|外部|推荐|optional|global|external|recommend/i;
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

/** `tiptap` may be short for `@tiptap/core`. */
function isPartOfDeclared({ packages }: Repository, name: string): boolean {
  return packages.some(({ dependencies }) => [...dependencies.keys()].some((each) => each.includes(name)));
}

/** A name that nothing declares must be set apart from prose: it begins a code span or a cell. */
function undeclaredName(
  repository: Repository,
  line: ProseLine,
  index: number,
  name: string,
  range: string,
): string | undefined {
  const isSetApart = /(?:`|\|[\s*]*)$/.test(line.text.slice(0, index));
  const isClaim =
    isSetApart &&
    !isProduct(name) &&
    !NOT_OWN.test(line.section.title + line.text) &&
    claimsToBeDeclared(repository, name, range);
  return isClaim && !isPartOfDeclared(repository, name) ? name : undefined;
}

function claimsIn(page: Page, line: ProseLine, repository: Repository): Claim[] {
  return [...line.text.matchAll(MENTION)].flatMap(({ 1: name = '', 2: gap = '', 3: value = '', index }) => {
    const isRange = /^[\^~]/.test(value);
    if (!isRange && isProduct(name)) return [];
    const subject = declaredName(repository, name) ?? undeclaredName(repository, line, index, name, value);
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

/** A section lists this project's packages when it gives the range of one that is declared. */
function listsOwnPackages(claims: readonly Claim[]): boolean {
  return claims.some(({ value, actual }) => actual !== undefined && /^[\^~]/.test(value));
}

export function stackVersionClaims(page: Page, { repository }: Survey): Claim[] {
  const bySection = new Map<Section, Claim[]>();
  for (const line of page.lines.values()) {
    const { section, row, text } = line;
    if (!STACK_TITLE.test(section.title) || COMPARES.test(text) || COMPARES.test(section.title)) continue;
    const isEntry = row ? !isDependencyTable(row.header) && !COMPARES.test(row.header.line.text) : LIST_ITEM.test(text);
    const claims = isEntry ? claimsIn(page, line, repository) : [];
    const earlier = bySection.get(section);
    if (earlier) earlier.push(...claims);
    else bySection.set(section, claims);
  }
  const isDeclared = ({ subject = '' }: Claim): boolean => declarationsOf(repository, subject).length > 0;
  return [...bySection.values()].flatMap((claims) => (listsOwnPackages(claims) ? claims : claims.filter(isDeclared)));
}
