import { sha256 } from '../../../core/digest';
import { Refusal } from '../../../core/errors';
import { t } from '../../../core/language';
import type { OperationContext } from '../../../core/operation';
import type { DevcodexFeatureDecision, DevcodexLoad } from '../api';
import { partsOf, sourceLayerOf } from '../sources';
import { decideFeature, optimizationStateOf } from '../state/optimization';
import { filesOwed, ownStatus } from '../stored/status';
import { updateReceipt, type OwnRecord } from '../stored/store';
import { authorityFor, authorizedFiles } from './authority';
import { bodiesOf } from './bodies';
import { fitIntoBudget, type Portion } from './budget';
import { receiptAfter } from './deliveries';
import { requireNoDrift } from './drift';
import { recoveryFor } from './recovery';
import { requireSoundSelectors, type LoadRequest } from './request';
import { staleClaimsOf } from './staleClaims';

function boundedUnavailable({ reasonCode }: DevcodexFeatureDecision): Refusal {
  return new Refusal(
    'PROFILE_ROUTE_RECIPE_UNAVAILABLE',
    t(
      `A bounded load gives only sections, and section loading is not allowed here (${reasonCode}). Load whole files in its place.`,
      `有界加载只返回章节，而此处不允许按章节加载（${reasonCode}）。请改为加载完整文件。`,
    ),
  );
}

async function recordLoad(
  { writer }: OperationContext,
  record: OwnRecord,
  portions: readonly Portion[],
): Promise<DevcodexLoad['receipt']> {
  const receipt = await updateReceipt(writer, record, (now) => receiptAfter(now, portions, new Date().toISOString()));
  return {
    status: ownStatus(record.plan, receipt),
    missingFiles: filesOwed(record.plan, receipt),
    bodyObserved: false,
  };
}

/** Runs a load and records it. It refuses at the first fault, in the order that the codes are documented. */
export async function runLoad(request: LoadRequest, context: OperationContext): Promise<DevcodexLoad> {
  const { files, cwd } = context;
  const { target, record } = authorityFor(files, cwd, request);
  const names = authorizedFiles(files, { target, record }, request);
  requireSoundSelectors(request);
  if (record) await requireNoDrift(context, target, record, names);
  const boundMode = record?.plan.executionOptimization.mode;
  const featureDecision = decideFeature('profile-section-load', optimizationStateOf(files, target), boundMode);
  const { optimizationAllowed } = featureDecision;
  if (request.isBounded && !optimizationAllowed) throw boundedUnavailable(featureDecision);
  const selectors = optimizationAllowed ? request.selectors : new Map<string, never>();
  const portions = fitIntoBudget(bodiesOf(files, target, names, cwd), selectors, request.maxBytes);
  const loaded = portions.flatMap((portion) => {
    const { path: file } = portion.source;
    const { body } = portion;
    const sourceLayer = sourceLayerOf(target, partsOf(files, target, file));
    return body === undefined
      ? []
      : [{ file, sourceLayer, body, digest: sha256(body), staleClaims: staleClaimsOf(files, target, portion) }];
  });
  const deferredFiles = portions.filter(({ isDeferred }) => isDeferred).map(({ source }) => source.path);
  return {
    planId: record?.plan.planId ?? null,
    bindingStatus: record ? 'request-bound' : 'legacy-unbound',
    completion: record && deferredFiles.length === 0 ? 'complete' : 'partial',
    truncated: deferredFiles.length > 0,
    loadedFiles: loaded.map(({ file }) => file),
    deferredFiles,
    usedBytes: loaded.reduce((sum, { body }) => sum + Buffer.byteLength(body), 0),
    maxBytes: request.maxBytes,
    files: loaded,
    sectionReceipts: portions.flatMap(({ sections }) => sections?.receipt ?? []),
    recovery: record ? recoveryFor(portions, record.plan.planId) : null,
    featureDecision,
    optimizationFallback: request.selectors.size > selectors.size ? 'full-profile-file' : null,
    receipt: record ? await recordLoad(context, record, portions) : null,
    profileTrustState: 'unreconciled',
  };
}
