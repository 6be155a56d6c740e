/** The tier, and the wording that the highest one asks for. */
import { compose, listOf, t } from '../../core/language';
import { headingOf } from '../../core/markdown/blocks';
import { didYouMean, nearest } from '../../core/nearest';
import { basename } from '../../core/paths';
import { defineRule, fixOf, type Fix } from '../../core/rules/rule';
import { append, insert, replace } from '../../core/text/edits';
import type { TextFile } from '../../core/text/textFile';
import { LIFECYCLE_SENTENCE, unnamedClasses } from '../model/documents/lifecycle';
import { emptyInventory, tierDeclaration } from '../model/documents/skeletons';
import { standardFilesOf, type TierName } from '../model/documents/tier';
import { INVENTORY, PROJECT_INFO, README, TIERS, type Tier } from '../upstream/standardFiles';
import { wholeTarget } from './checkers';
import { bareProfile, inFile, OWN, readme } from './examples';
import { tierAnchor, type TargetSubject } from './subjects';

const OWN_README = `${OWN}/${README}`;

/** The standard file that a fix writes a sentence into: the target's own if it has one, else the base's. */
function frontFile({ files, target, resolved }: TargetSubject): TextFile | undefined {
  const standard = standardFilesOf(resolved);
  const first = standard.find(({ layer }) => layer.folder === target.own.folder) ?? standard[0];
  return first && files.read(first.path);
}

export const tierMissing = defineRule({
  id: 'devcodex/tier-missing',
  severity: 'info',
  summary: t('The profile names no tier.', 'Profile 没有声明档位。'),
  explanation: t(
    'It then counts as `profile-lite`, so its test rules, release rules and feature inventory are neither required nor checked.',
    '此时按 `profile-lite` 处理，测试规范、发布规范和功能清单既不要求，也不检查。',
  ),
  messages: {
    found: t(
      'No tier is declared, so this profile counts as profile-lite. Declare one in README.md, such as "> Profile 档位：`profile-lite`。".',
      '没有声明档位，因此按 profile-lite 处理。请在 README.md 中声明，如“> Profile 档位：`profile-lite`。”。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Declare `profile-lite`.', '声明为 `profile-lite`。') },
  example: inFile(OWN_README, '# Profile\n', readme('profile-lite')),
  on: wholeTarget,
  check(subject, report) {
    const { tier, head } = subject;
    if (!head || tier.finds.length > 0 || tier.unknown.length > 0) return;
    const file = frontFile(subject);
    const fixes = TIERS.flatMap((name) => {
      if (!file) return [];
      const title = file.line(0);
      const line = tierDeclaration(name);
      const edit = headingOf(title.text)
        ? insert(title.end, `\n\n${line}${file.line(1).text ? '\n' : ''}`)
        : append(file, `\n${line}\n`);
      return [
        fixOf(name === 'profile-lite' ? 'unsafe' : 'choice', t(`Declare ${name}`, `声明为 ${name}`), file.path, edit),
      ];
    });
    report({ ...head, message: 'found', fixes });
  },
});

export const tierInvalid = defineRule({
  id: 'devcodex/tier-invalid',
  severity: 'error',
  summary: t('The profile names two tiers, or one that does not exist.', 'Profile 声明了多个档位，或档位不存在。'),
  explanation: t(
    "A declaration is `Profile 档位` or `Profile tier` with a tier name on the same line. Those in the project's own files decide; with none, those from the base; with none at all, any tier name in a standard file. Whichever decide must agree.",
    '档位声明是指 `Profile 档位` 或 `Profile tier` 之后同一行内出现的档位名。项目自身文件中的声明优先，其次是来自 base 的声明；都没有时，取标准文件中出现的任意档位名。起决定作用的那些必须一致。',
  ),
  messages: {
    conflict: t(
      'This line says {name}, but {file} says {tier} on line {line}. Keep one tier.',
      '此行写的是 {name}，而 {file} 第 {line} 行写的是 {tier}。请只保留一个档位。',
    ),
    misspelt: t(
      '"{name}" is no tier, so DevCodex passes over it. Write {meant}, with ASCII letters and hyphens.',
      '“{name}”不是档位名，DevCodex 会忽略它。请用半角字母和连字符写成 {meant}。',
    ),
    unknown: t('"{name}" is no tier. Use one of {tiers}.{hint}', '“{name}”不是档位名。请使用 {tiers} 之一。{hint}'),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      'Respell a tier whose dashes or widths are wrong. Otherwise, pick the tier.',
      '连字符或全半角有误时改正写法；否则由你选择档位。',
    ),
  },
  example: inFile(`${OWN}/${PROJECT_INFO}`, '# 项目信息\n\nProfile 档位：profile-standard\n', '# 项目信息\n'),
  on: wholeTarget,
  check({ files, tier: { tier, finds, unknown } }, report) {
    const change = ({ path, span }: TierName<string>, to: Tier, safety: Fix['safety'] = 'choice'): Fix =>
      fixOf(safety, t(`Change to ${to}`, `改为 ${to}`), path, replace(span, to));
    const lineOf = ({ path, span }: TierName<string>): number =>
      (files.read(path)?.positionAt(span.start).line ?? 0) + 1;
    const reported = new Set<string>();
    const isFirstOnLine = (find: TierName<string>): boolean =>
      reported.size < reported.add(`${lineOf(find)} ${find.path}`).size;
    for (const find of unknown.filter(isFirstOnLine)) {
      const { name, meant, path, span } = find;
      if (meant) {
        report({ path, span, message: 'misspelt', values: { name, meant }, fixes: [change(find, meant, 'unsafe')] });
        continue;
      }
      const values = { name, tiers: listOf(TIERS), hint: didYouMean(nearest(name, TIERS)) };
      report({ path, span, message: 'unknown', values, fixes: TIERS.map((each) => change(find, each)) });
    }
    const [first] = finds;
    if (!first) return;
    for (const find of finds.filter(({ name }) => name !== tier).filter(isFirstOnLine)) {
      const values = { name: find.name, tier, file: basename(first.path), line: lineOf(first) };
      report({ path: find.path, span: find.span, message: 'conflict', values, fixes: [change(find, tier)] });
    }
  },
});

export const lifecycleMissing = defineRule({
  id: 'devcodex/lifecycle-missing',
  severity: 'error',
  summary: t(
    'A closed-loop profile does not name the three classes of document.',
    '闭环档位的 Profile 没有写明三类文档。',
  ),
  explanation: t(
    'Together, its standard files must say which documents are the `stable baseline` (`稳定基线`), which are `living documents` (`活文档`), and which are `conditional / local docs` (`条件 / 本地文档`).',
    '各标准文件合起来必须写明：哪些是 `稳定基线`，哪些是 `活文档`，哪些是 `条件 / 本地文档`。也可以使用对应的英文 `stable baseline`、`living document` 和 `conditional / local docs`。',
  ),
  messages: {
    found: t(
      'profile-closed-loop must name three classes of document, and no standard file says {classes}. Say which files belong to each.',
      'profile-closed-loop 须写明三类文档，但没有任何标准文件提到 {classes}。请说明各类包含哪些文件。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Add a sentence with the usual classes.', '按通常的划分添加一句说明。') },
  example: inFile(OWN_README, readme('profile-closed-loop'), readme('profile-closed-loop', LIFECYCLE_SENTENCE.en), {
    ...bareProfile(OWN, 'profile-closed-loop'),
    [`${OWN}/${INVENTORY}`]: `${emptyInventory()}\n`,
  }),
  on: wholeTarget,
  check(subject, report) {
    const anchor = subject.tier.tier === 'profile-closed-loop' ? tierAnchor(subject) : undefined;
    const unnamed = anchor ? unnamedClasses(subject.files, subject.resolved) : [];
    if (!anchor || unnamed.length === 0) return;
    const file = frontFile(subject);
    const title = t('Add a sentence that names the three classes', '添加一句话写明三类文档');
    const fixes = file ? [fixOf('unsafe', title, file.path, append(file, `\n${LIFECYCLE_SENTENCE.zh}\n`))] : [];
    const classes = compose((say) => say(listOf(unnamed.map((name) => `"${say(name)}"`))));
    report({ ...anchor, message: 'found', values: { classes }, fixes });
  },
});
