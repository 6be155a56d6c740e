/** Which plan a load runs under, and which files that lets it read. A binding that is in doubt fails closed. */
import { Refusal } from '../../../core/errors';
import type { Files } from '../../../core/files/files';
import { listOf, t } from '../../../core/language';
import { didYouMean, nearest } from '../../../core/nearest';
import { relative } from '../../../core/paths';
import { determineProject } from '../../model/layout/determine';
import type { Target } from '../../model/layout/target';
import { isMarkdownName, LOCAL_CONFIG } from '../../upstream/names';
import { homesAt } from '../homes';
import { BASELINE_FILES, recordedTarget, sourceNamesOf } from '../sources';
import type { Binding, StoredPlan } from '../ownFile';
import { ownRecordsIn, planNotFound, type OwnRecord } from '../stored/store';
import type { LoadRequest } from './request';

const PLAN_LIFETIME_MS = 24 * 60 * 60 * 1000;

interface Authority {
  readonly target: Target;
  /** The plan that the load runs under. Absent for an unbound load. */
  readonly record: OwnRecord | undefined;
}

function isPlanOf({ home, activeRoot }: Target, { identity }: StoredPlan): boolean {
  return identity.activeRoot === relative(home, activeRoot);
}

function mismatch(what: string, found: string, planned: string): Refusal {
  return new Refusal(
    'CONTEXT_BINDING_MISMATCH',
    t(
      `${what} is "${found}", but the plan has "${planned}". Use the plan's own binding, or make a new plan.`,
      `${what} 为“${found}”，而计划中是“${planned}”。请使用该计划自己的绑定，或重新生成计划。`,
    ),
  );
}

function newestPlanOf(files: Files, target: Target): Authority & { readonly record: OwnRecord } {
  const record = ownRecordsIn(files, target.home).find(({ plan }) => isPlanOf(target, plan));
  if (record) return { target, record };
  throw new Refusal(
    'CONTEXT_BINDING_REQUIRED',
    t(
      `${target.name} has no plan to load under. Make a plan first, or read with no receipt.`,
      `${target.name} 还没有可用的计划。请先生成计划，或进行无回执的读取。`,
    ),
  ).withFlags('plan --intent INTENT, or load --unbound');
}

function givenPlan(files: Files, cwd: string, planId: string, request: LoadRequest): ReturnType<typeof newestPlanOf> {
  const homes = homesAt(files, cwd);
  const named = request.project !== undefined || homes.length === 0 ? determineProject(files, cwd, request) : undefined;
  for (const home of homes) {
    const records = ownRecordsIn(files, home);
    const record = records.find(({ plan }) => plan.planId === planId);
    const target = record && recordedTarget(files, home, record.plan.identity.project);
    if (!record || !target) continue;
    const { contextBinding, identity } = record.plan;
    for (const key of Object.keys(request.binding ?? {}) as (keyof Binding)[]) {
      const found = request.binding?.[key] ?? '';
      if (found !== contextBinding[key]) throw mismatch(`contextBinding.${key}`, found, contextBinding[key]);
    }
    if (named && named.activeRoot !== target.activeRoot) throw mismatch('project', named.name, identity.project);
    const newest = records.find(
      ({ plan }) =>
        plan.identity.activeRoot === identity.activeRoot && plan.identity.contextEpoch === identity.contextEpoch,
    );
    if (!newest || newest === record) return { target, record };
    const { planId: successor } = newest.plan;
    throw new Refusal(
      'CONTEXT_BINDING_MISMATCH',
      t(
        `${successor} has replaced this plan in its epoch. Load under that one.`,
        `在同一纪元中，此计划已被 ${successor} 取代。请使用新的计划加载。`,
      ),
    );
  }
  throw planNotFound(planId);
}

export function authorityFor(files: Files, cwd: string, request: LoadRequest): Authority {
  if (request.isUnbound) return { target: determineProject(files, cwd, request), record: undefined };
  const authority =
    request.planId === undefined
      ? newestPlanOf(files, determineProject(files, cwd, request))
      : givenPlan(files, cwd, request.planId, request);
  const { createdAt, exitCondition, profile, existenceSources } = authority.record.plan;
  if (!(Date.now() - Date.parse(createdAt) <= PLAN_LIFETIME_MS)) {
    throw new Refusal(
      'CONTEXT_BINDING_PLAN_EXPIRED',
      t('The plan is over 24 hours old. Make a new plan.', '计划已超过 24 小时。请重新生成计划。'),
    );
  }
  if (exitCondition !== 'blocked') return authority;
  const causes = listOf([...profile.unclassifiedFiles, ...existenceSources.map(({ selector }) => selector)]);
  throw new Refusal(
    'CONTEXT_PLAN_BLOCKED',
    t(
      `The plan is blocked by files that are unclassified or missing: ${causes.en}. Mend that, then plan again.`,
      `计划因文件未分类或缺失而阻塞：${causes.zh}。请处理后重新生成计划。`,
    ),
  );
}

function notAuthorized(name: string, allowed: readonly string[], isBound: boolean): Refusal {
  const hint = didYouMean(nearest(name, allowed));
  const unbound =
    name === LOCAL_CONFIG
      ? t(
          `${name} is private. Load it under a plan that asks for the local configuration.`,
          `${name} 是私有配置，须在要求读取本地配置的计划下加载。`,
        )
      : t(
          `The profile has no file ${name}. Name one that exists.${hint.en}`,
          `Profile 中没有 ${name}。请指定已存在的文件。${hint.zh}`,
        );
  const bound = t(
    `The plan does not select ${name}. To read it, plan again and select it, with a reason.${hint.en}`,
    `计划没有选择 ${name}。如需读取，请重新生成计划，选择它并说明理由。${hint.zh}`,
  );
  const refusal = new Refusal('CONTEXT_SOURCE_NOT_AUTHORIZED', isBound ? bound : unbound);
  if (name === LOCAL_CONFIG) return refusal.withFlags(`plan --local --select ${name}=REASON`);
  return isBound ? refusal.withFlags('plan --select FILE=REASON') : refusal;
}

/** The files to load, distinct and in order. */
export function authorizedFiles(files: Files, { target, record }: Authority, request: LoadRequest): string[] {
  const selected = record?.plan.profile.selectedFiles;
  const allowed = selected
    ? [...selected, ...BASELINE_FILES]
    : sourceNamesOf(files, target).filter((name) => name !== LOCAL_CONFIG);
  const all = request.isFull && request.files.length === 0 ? selected : undefined;
  const names = [...new Set([...(all ?? request.files), ...request.selectors.keys()])];
  if (names.length === 0 && !all) {
    const inventory = selected ?? allowed.filter(isMarkdownName);
    const list = listOf(selected?.length === 0 ? allowed : inventory);
    const text = t(`Name the files to load, of ${list.en}.`, `请指定要加载的文件，可选：${list.zh}。`);
    throw new Refusal('PROFILE_LOAD_BUDGET', text, { inventory });
  }
  const foreign = names.find((name) => !allowed.includes(name));
  if (foreign !== undefined) throw notAuthorized(foreign, allowed, record !== undefined);
  return names;
}
