/** The text of a new profile. It names no version, script or path, so nothing in it can be untrue. */
import { localize, t, type Language, type Text } from '../../core/language';
import { LIFECYCLE_SENTENCE } from '../model/documents/lifecycle';
import {
  CATALOG_HEAD,
  cellNaming,
  emptyInventory,
  fitsCatalogRow,
  OPTIONAL_MARK,
  tierDeclaration,
  titleOf,
  topicOf,
} from '../model/documents/skeletons';
import * as names from '../upstream/standardFiles';

const { README, REQUIRED_BY, INVENTORY } = names;

const CONTENTS: Readonly<Record<string, { readonly topic: Text; readonly prompt: Text }>> = {
  [names.PROJECT_INFO]: {
    topic: t('What the project is', '项目是什么'),
    prompt: t(
      'Say what the project does, who uses it, and what it is built with.',
      '写明项目做什么、给谁用、使用哪些技术。',
    ),
  },
  [names.ARCHITECTURE]: {
    topic: t('Modules and their limits', '模块及其边界'),
    prompt: t('Name the main parts, and what each may never depend on.', '列出主要模块，以及各模块不得依赖的内容。'),
  },
  [names.CODE_STYLE]: {
    topic: t('How code is written here', '代码怎么写'),
    prompt: t('Give the conventions that no formatter or linter enforces.', '写下格式化工具和 linter 管不到的约定。'),
  },
  [names.TESTING]: {
    topic: t('How a change is tested', '改动如何测试'),
    prompt: t('Say which tests a change needs, and how to run them.', '写明一次改动需要哪些测试，以及如何运行。'),
  },
  [names.RELEASE]: {
    topic: t('How it is released', '如何发布'),
    prompt: t(
      'List the steps of a release, who approves it, and how to undo one.',
      '列出发布步骤、由谁批准，以及如何回滚。',
    ),
  },
  [INVENTORY]: {
    topic: t('Each feature, with its evidence', '各项能力及其证据'),
    prompt: t(
      'Keep one row for each feature that users rely on. Replace the first.',
      '用户依赖的每项能力各占一行。请替换第一行。',
    ),
  },
  [names.USER_DOCS]: {
    topic: t('What users are promised', '对用户的承诺'),
    prompt: t(
      'Say which documents and interfaces must change together with the code.',
      '写明哪些文档和接口必须随代码一同更新。',
    ),
  },
};

/** The files of a new profile. `profile-standard` needs an inventory, so it gets `06`, the usual one. */
export function starterFiles(tier: names.Tier): string[] {
  return [...new Set([...REQUIRED_BY[tier], ...(tier === 'profile-lite' ? [] : [INVENTORY])])];
}

/** The README's catalog. It lists the files of the higher tiers too, so that adding one later blocks no plan. */
function catalog({ tier, language, kept }: Starter): string {
  const others = kept.filter((name) => name !== README && fitsCatalogRow(name));
  const rows = [...new Set([...Object.keys(CONTENTS), ...others])].map((name) => {
    const topic = localize(CONTENTS[name]?.topic ?? topicOf(name), language);
    return `| ${cellNaming(name)} | ${topic} | ${REQUIRED_BY[tier].includes(name) ? '是' : OPTIONAL_MARK} |`;
  });
  return [CATALOG_HEAD, ...rows].join('\n');
}

export interface Starter {
  readonly tier: names.Tier;
  readonly language: Language;
  /** The one file that declares the tier. */
  readonly declaredIn: string | undefined;
  /** The one file that names the classes of document. */
  readonly classesIn: string | undefined;
  /** The Markdown files that are already there. */
  readonly kept: readonly string[];
}

export function starterText(name: string, starter: Starter): string {
  const { tier, language, declaredIn, classesIn } = starter;
  const introduction = t(
    'The standing facts that an agent needs before it works here. Give every Markdown file of this folder a row below.',
    'Agent 开始工作前需要了解的长期事实。此目录中的每个 Markdown 文件都应在下表中登记。',
  );
  const blocks = [
    titleOf(name),
    name === declaredIn && tierDeclaration(tier),
    localize(CONTENTS[name]?.prompt ?? introduction, language),
    name === README && catalog(starter),
    name === INVENTORY && emptyInventory(),
    name === classesIn && localize(LIFECYCLE_SENTENCE, language),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
