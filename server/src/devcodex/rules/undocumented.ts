import { query, type Files, type Query } from '../../core/files/files';
import { listOf, t } from '../../core/language';
import { child } from '../../core/paths';
import { defineRule } from '../../core/rules/rule';
import { jsonFileAt } from '../model/config/configFile';
import { declarationAt } from '../model/config/declared';
import { resolvedFiles, type ResolvedFiles } from '../model/documents/resolved';
import { overlaysOf } from '../model/layout/places';
import { layersOf, type Layer } from '../model/layout/target';
import { DEVCODEX } from '../upstream/configSchema';
import { LOCAL_CONFIG } from '../upstream/names';
import { PROJECT_INFO, README } from '../upstream/standardFiles';
import { wholeTarget } from './checkers';
import { inFile, LITE, OWN, policies, readme } from './examples';
import { onProperty, type Anchor, type TargetSubject } from './subjects';

const TOPICS = {
  autoAliases: /autoAliases|auto 别名/i,
  concurrency: /concurrency|并发策略/i,
  workflowCompletion: /workflowCompletion|完成证据/i,
};
const LOCAL_WORDS = /config\.local\.json/i;
const OVERVIEWS = [README, PROJECT_INFO];
const MAX_PROJECTS_LISTED = 8;

/** Something that is configured, and the words that document it. */
interface Topic {
  readonly name: string;
  readonly words: RegExp;
  readonly anchor: Anchor;
  readonly layer: Layer;
}

function topicsOf({ files, target, declared }: TargetSubject): Topic[] {
  const configured = Object.entries(TOPICS).flatMap(([name, words]) => {
    const declaration = declarationAt(declared, [...DEVCODEX, name]);
    const { type, children = [] } = declaration?.property.value ?? {};
    const isInUse = name === 'autoAliases' ? type === 'array' && children.length > 0 : type === 'object';
    return declaration && isInUse
      ? [{ name, words, anchor: onProperty(declaration.file, declaration.property), layer: declaration.layer }]
      : [];
  });
  const local = layersOf(target).flatMap((layer) => {
    const { file, object } = jsonFileAt(files, child(layer.folder, LOCAL_CONFIG)) ?? {};
    return file && object
      ? [{ name: LOCAL_CONFIG, words: LOCAL_WORDS, anchor: { path: file.path, span: file.line(0) }, layer }]
      : [];
  });
  return [...configured, ...local];
}

function anyHolds(files: Files, paths: readonly string[], words: RegExp): boolean {
  return paths.some((path) => words.test(files.read(path)?.text ?? ''));
}

function overviewsOf(resolved: ResolvedFiles): string[] {
  return OVERVIEWS.flatMap((name) => resolved.get(name)?.path ?? []);
}

/** For each topic's words, the projects whose README and `01` lack them. One finding names them all. */
const silentProjectsIn: Query<ReadonlyMap<RegExp, readonly string[]>> = query((files, root) => {
  const projects = overlaysOf(files, root).map((target) => ({
    name: target.name,
    overviews: overviewsOf(resolvedFiles(files, target)),
  }));
  const lacking = (words: RegExp): string[] =>
    projects.filter(({ overviews }) => !anyHolds(files, overviews, words)).map(({ name }) => name);
  return new Map([...Object.values(TOPICS), LOCAL_WORDS].map((words) => [words, lacking(words)]));
});

export const configUndocumented = defineRule({
  id: 'devcodex/config-undocumented',
  severity: 'info',
  summary: t('A setting is not mentioned in the README or in 01.', 'README 和 01 都没有提到这项配置。'),
  explanation: t(
    'DevCodex asks that the profile explain a non-empty `autoAliases` (that word, or `auto 别名`), `concurrency` (or `并发策略`), `workflowCompletion` (or `完成证据`), and the existence of a `config.local.json`.',
    'DevCodex 要求 Profile 说明以下配置：非空的 `autoAliases`（写出该词或 `auto 别名`）、`concurrency`（或 `并发策略`）、`workflowCompletion`（或 `完成证据`），以及 `config.local.json` 的存在。',
  ),
  messages: {
    found: t(
      `Neither ${README} nor ${PROJECT_INFO} mentions {name}. Say there what it is for.`,
      `${README} 和 ${PROJECT_INFO} 都没有提到 {name}。请在其中说明用途。`,
    ),
    shadowed: t(
      'The base explains {name}, but the own files of {projects} replace that explanation. Mention it there too.',
      'base 中说明了 {name}，但项目 {projects} 自己的文件覆盖了该说明。请在其中也加以说明。',
    ),
  },
  example: inFile(
    `${OWN}/${README}`,
    readme('profile-lite'),
    readme('profile-lite', '`concurrency` is serial, because the tests share a database.'),
    {
      ...LITE,
      [`${OWN}/config.json`]: policies('"concurrency": { "mode": "serial" }'),
    },
  ),
  on: wholeTarget,
  check(subject, report) {
    const { files, target, resolved } = subject;
    const overviews = overviewsOf(resolved);
    for (const { name, words, anchor, layer } of topicsOf(subject)) {
      if (anyHolds(files, overviews, words)) continue;
      const isShadowed = anyHolds(
        files,
        OVERVIEWS.map((each) => child(layer.folder, each)),
        words,
      );
      const projects = listOf(
        (isShadowed && silentProjectsIn(files, target.home).get(words)) || [],
        MAX_PROJECTS_LISTED,
      );
      report({ ...anchor, message: isShadowed ? 'shadowed' : 'found', values: { name, projects } });
    }
  },
});
