/** The rule about missing files that the tier or the catalog requires. */
import { t, type Text } from '../../core/language';
import { nearest } from '../../core/nearest';
import { child, dirname } from '../../core/paths';
import { defineRule, type Fix } from '../../core/rules/rule';
import { missingFiles } from '../model/documents/catalog';
import { OPTIONAL_MARK, skeletonOf } from '../model/documents/skeletons';
import { baseTarget, type Target } from '../model/layout/target';
import { profileOf } from '../model/resolvedProfile';
import { CODE_STYLE, DELIVERY, README, RELEASE, type Tier } from '../upstream/standardFiles';
import { wholeTarget } from './checkers';
import { LITE, OWN, readme } from './examples';
import { tierAnchor, type TargetSubject } from './subjects';

const { [`${OWN}/${CODE_STYLE}`]: STYLE = '', ...WITHOUT_STYLE } = LITE;

/** A hint to rename an uncatalogued file whose name is close to the missing one, since that is the likely cause. */
function renameHint({ resolved, catalog }: TargetSubject, name: string): Text {
  const stray = nearest(
    name,
    [...resolved.keys()].filter((each) => !catalog.has(each)),
  );
  return stray === undefined
    ? t('', '')
    : t(` Or rename ${stray}, if that is the one.`, `如果就是 ${stray}，请将它改名。`);
}

export function creating(target: Target, name: string, tier: Tier): Fix {
  const changes = [{ path: child(target.own.folder, name), create: skeletonOf(name, tier) }];
  return { title: t(`Create ${name}`, `创建 ${name}`), safety: 'unsafe', changes };
}

/**
 * The required files that the base itself lacks. Their fix writes to the base, because a stub in a project would hide
 * the base's file for good.
 */
function missingInBase({ files, target: { base, home } }: TargetSubject): string[] {
  if (!base || !files.kind(child(base.folder, README))) return [];
  const { target, catalog } = profileOf(files, baseTarget(home));
  return missingFiles(files, target, catalog).map(({ name }) => name);
}

export const fileMissing = defineRule({
  id: 'devcodex/file-missing',
  severity: 'error',
  summary: t('A required file is in neither layer.', '两层中都没有某个必需的文件。'),
  explanation: t(
    "The tier requires its standard files, and the README's catalog may require more. A file in the base is enough. Either name of `05` will do.",
    '档位规定了必需的标准文件，README 的文件目录还可以要求更多。文件在 base 中存在即可；`05` 的两种文件名任选其一。',
  ),
  messages: {
    tier: t(
      '{tier} requires {name}, which is missing. Create it.{hint}',
      '{tier} 要求有 {name}，但该文件不存在。请创建它。{hint}',
    ),
    plans: t(
      '{name} is missing, which blocks every DevCodex plan: plans take the tier from README.md alone, and that says {planned}. Create it, or give the project a README.md that says {tier}.',
      '缺少 {name}，这会阻断 DevCodex 的所有计划：计划只从 README.md 读取档位，而其中写的是 {planned}。请创建它，或为项目提供一份声明 {tier} 的 README.md。',
    ),
    catalog: t(
      `The catalog requires {name}, which is missing. Create it, or mark its row ${OPTIONAL_MARK}.{hint}`,
      `文件目录要求有 {name}，但该文件不存在。请创建它，或把该行标为“${OPTIONAL_MARK}”。{hint}`,
    ),
  },
  fix: { safety: 'unsafe', description: t('Create the file.', '创建该文件。') },
  example: {
    failing: { [`${OWN}/${README}`]: readme('profile-lite') },
    passing: { [`${OWN}/${README}`]: readme('profile-lite'), [`${OWN}/${CODE_STYLE}`]: STYLE },
    context: WITHOUT_STYLE,
  },
  on: wholeTarget,
  check(subject, report) {
    const { files, target, catalog, planned } = subject;
    const { tier } = subject.tier;
    const ofProfile = missingFiles(files, target, catalog);
    const names = new Set(ofProfile.map(({ name }) => name));
    const ofPlans = missingFiles(files, target, planned.catalog).filter(({ name }) => !names.has(name));
    const missing = [...ofProfile, ...ofPlans];
    const ofBase = new Set(missing.length > 0 ? missingInBase(subject) : []);
    for (const { name, requiredBy = 'tier', row } of missing) {
      const isOwnRow = requiredBy === 'catalog' && row && dirname(row.path) === target.own.folder;
      const anchor = isOwnRow ? { path: row.path, span: row.span } : tierAnchor(subject);
      const shown = name === RELEASE ? t(`${RELEASE} or ${DELIVERY}`, `${RELEASE} 或 ${DELIVERY}`) : name;
      if (!anchor) continue;
      const owner = ofBase.has(name) ? baseTarget(target.home) : target;
      report({
        ...anchor,
        message: names.has(name) ? requiredBy : 'plans',
        values: { tier, planned: planned.tier, name: shown, hint: renameHint(subject, name) },
        fixes: [creating(owner, name, tier)],
      });
    }
  },
});
