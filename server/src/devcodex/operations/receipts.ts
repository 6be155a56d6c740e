import { Type } from '@sinclair/typebox';
import { Refusal } from '../../core/errors';
import type { Files } from '../../core/files/files';
import { oneOf } from '../../core/json/schema';
import { listOf, localize, t, type Language, type Text } from '../../core/language';
import { defineOperation, type OperationContext } from '../../core/operation';
import { compareStrings, relative } from '../../core/paths';
import { determineProject } from '../model/layout/determine';
import type { DevcodexReceipt } from '../plans/api';
import { recordedTarget } from '../plans/sources';
import { homesAt } from '../plans/homes';
import { BASELINE_CHANGED, ORIGIN_NAMES, sourceCount, STANDING_NAMES } from '../plans/wording';
import { newestFirst } from '../model/fields';
import { staleIdsOf } from '../plans/state/freshness';
import { readHookState, recordsIn } from '../plans/state/hookState';
import { hookStatePaths } from '../plans/state/statePaths';
import { ownPaths, ownRecordsIn } from '../plans/stored/store';
import { assessOwn, assessSession, type Assessment } from '../rules/state/assessment';

/** The project to filter by. An unknown name gives a `doubt` and no refusal: a receipt may outlive its project. */
function projectNamed(files: Files, cwd: string, project: string): { readonly name: string; readonly doubt?: Text } {
  try {
    return { name: determineProject(files, cwd, { project }).name };
  } catch (error) {
    if (error instanceof Refusal) return { name: project, doubt: error.text };
    throw error;
  }
}

/** Logs each hook state that cannot be read, since its receipt is missing from the list. */
function logUnreadable({ files, cwd, language, log }: OperationContext, home: string): void {
  for (const path of hookStatePaths(files, home)) {
    const { fault } = readHookState(files, path);
    const name = relative(cwd, path);
    if (fault) log(localize(t(`${name} is left out: ${fault.en}.`, `已略过 ${name}：${fault.zh}。`), language));
  }
}

function receiptJson(assessment: Assessment, cwd: string): DevcodexReceipt {
  const { origin, record, target, contextEpoch, planId, status, verdict, findings, sources, baselineChanged } =
    assessment;
  return {
    origin,
    file: relative(cwd, record.path),
    project: target?.name ?? null,
    contextEpoch: contextEpoch ?? null,
    planId: planId ?? null,
    status: status ?? null,
    verdict,
    problems: [...new Set(findings.map(({ rule }) => rule))].sort(compareStrings),
    missingSourceIds: sources.filter(({ satisfied }) => !satisfied).map(({ sourceId }) => sourceId),
    staleSourceIds: staleIdsOf(sources),
    baselineChanged,
    sources,
  };
}

function formatReceipt(receipt: DevcodexReceipt, language: Language): string {
  const say = (text: Text | string): string => localize(text, language);
  const detail = (title: Text, items: readonly string[]): string[] =>
    items.length > 0 ? [`  ${say(title)}${say(listOf(items))}`] : [];
  const { verdict, project, origin, sources, planId, status, file } = receipt;
  const recorded = status && status !== verdict && say(t(`recorded as ${status}`, `记录的状态为 ${status}`));
  return [
    [say(STANDING_NAMES[verdict]), project, ORIGIN_NAMES[origin], say(sourceCount(sources))]
      .filter(Boolean)
      .join(' · '),
    `  ${[planId, recorded, file].filter(Boolean).join(' · ')}`,
    ...detail(t('problems: ', '问题：'), receipt.problems),
    ...detail(t('not read: ', '未读取：'), receipt.missingSourceIds),
    ...detail(t('changed or deleted since it was read: ', '读取后已变化或删除：'), receipt.staleSourceIds),
    ...(receipt.baselineChanged ? [`  ${say(BASELINE_CHANGED)}`] : []),
  ].join('\n');
}

export const receipts = defineOperation({
  name: 'receipts',
  tool: 'devcodex_receipts',
  summary: t(
    "List DevCodex's read receipts and ours, and whether each still holds.",
    '列出 DevCodex 和本工具的读取回执，以及它们是否仍然有效。',
  ),
  effect: 'reads',
  input: Type.Object({
    project: Type.Optional(Type.String()),
    origin: Type.Optional(oneOf(['devcodex', 'own'])),
  }),
  parameters: {
    project: { value: 'PROJECT', description: t('only those of this project', '只列出此项目的回执') },
    origin: { description: t("only DevCodex's, or only ours", '只列出 DevCodex 的，或只列出本工具的') },
  },
  run({ project, origin }, context): Promise<{ readonly receipts: readonly DevcodexReceipt[] }> {
    const { files, cwd, language, log } = context;
    const homes = homesAt(files, cwd);
    if (origin !== 'own') for (const home of homes) logUnreadable(context, home);
    const named = project === undefined ? undefined : projectNamed(files, cwd, project);
    const theirs = (origin === 'own' ? [] : homes).flatMap((home) =>
      [...recordsIn(files, home).values()].map((record) => assessSession(files, home, record)),
    );
    const ours = (origin === 'devcodex' ? [] : homes).flatMap((home) =>
      ownRecordsIn(files, home).map((record) => assessOwn(files, home, record)),
    );
    const all = [...theirs.sort(newestFirst), ...ours.sort(newestFirst)];
    const wanted = all.filter(({ target }) => !named || target?.name === named.name);
    if (named?.doubt && wanted.length === 0) log(localize(named.doubt, language));
    return Promise.resolve({ receipts: wanted.map((assessment) => receiptJson(assessment, cwd)) });
  },
  format: (result, language) =>
    result.receipts.map((receipt) => formatReceipt(receipt, language)).join('\n\n') ||
    localize(t('There are no receipts.', '没有回执。'), language),
});

export const clearReceipts = defineOperation({
  name: 'receipts clear',
  editorOnly: true,
  summary: t(
    "Delete our plans and receipts. DevCodex's are never touched.",
    '删除本工具的计划和回执，绝不触碰 DevCodex 的。',
  ),
  effect: 'removes',
  input: Type.Object({ project: Type.Optional(Type.String()) }),
  parameters: {
    project: {
      description: t('only those made for this project, by its recorded name', '只删除为此项目生成的，按记录中的名称'),
    },
  },
  async run({ project }, { files, writer, cwd }): Promise<{ readonly removed: number }> {
    // The default layout has one target, whatever its folder was called when a plan was made.
    const isOfProject = (name: string): boolean =>
      recordedTarget(files, cwd, name)?.activeRoot === recordedTarget(files, cwd, project)?.activeRoot;
    const ofProject = (): string[] =>
      ownRecordsIn(files, cwd).flatMap(({ path, plan }) => (isOfProject(plan.identity.project) ? [path] : []));
    const paths = project === undefined ? ownPaths(files, cwd) : ofProject();
    for (const path of paths) await writer.remove(path);
    return { removed: paths.length };
  },
  format: ({ removed }, language) =>
    localize(t(`Receipts deleted: ${removed}.`, `已删除 ${removed} 份回执。`), language),
});
