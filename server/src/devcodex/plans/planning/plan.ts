/** Writes a survey out as a plan, with the ids that bind loads to it. */
import type { Files } from '../../../core/files/files';
import { localize, type Language } from '../../../core/language';
import { compareStrings, relative } from '../../../core/paths';
import { crypto } from '../../../core/runtime/libraries';
import { declaredConfig } from '../../model/config/declared';
import { effectiveConfig, effectiveValue, leafAt, type Settings } from '../../model/config/effective';
import { OPTIMIZATION_MODE } from '../../upstream/configSchema';
import { CONFIG, LOCAL_CONFIG } from '../../upstream/names';
import { README } from '../../upstream/standardFiles';
import type { DevcodexPlan } from '../api';
import { BASELINE_FILES, sourceIdOf } from '../sources';
import type { StoredPlan } from '../ownFile';
import { ownRecordsIn } from '../stored/store';
import { valueDigest } from '../../model/valueDigest';
import { sourceRefsOf } from './baseline';
import { REASONS } from './reasons';
import type { Survey } from './survey';

function selectedSourcesOf(files: Files, survey: Survey, language: Language): StoredPlan['selectedSources'] {
  const chosen = [[README, 'baseline-readme'] as const, [CONFIG, 'baseline-config'] as const, ...survey.selected];
  return chosen
    .sort(([a], [b]) => compareStrings(a, b))
    .map(([file, reasonCode]) => {
      const sourceRefs = sourceRefsOf(files, survey.target, file);
      const reason = reasonCode === 'explicit-selector' ? survey.request.selectors.get(file) : REASONS[reasonCode];
      return {
        sourceId: sourceIdOf(file),
        kind: BASELINE_FILES.includes(file) ? 'profile-baseline' : file === LOCAL_CONFIG ? 'profile-local' : 'profile',
        selector: file,
        mandatory: true,
        reason: localize(reason ?? '', language),
        reasonCode,
        sourceLayer: sourceRefs.map(({ layer }) => layer).join('+'),
        sourceRefs,
      };
    });
}

function excludedSourceOf(file: string, language: Language): StoredPlan['excludedSources'][number] {
  const reasonCode = file === LOCAL_CONFIG ? 'excluded-local-policy' : 'excluded-no-match';
  return {
    sourceId: sourceIdOf(file),
    selector: file,
    skipReason: localize(REASONS[reasonCode], language),
    reasonCode,
  };
}

function optimizationBindingOf(settings: Settings): StoredPlan['executionOptimization'] {
  const leaf = leafAt(settings, OPTIMIZATION_MODE);
  if (!leaf || leaf.source === 'default') return { mode: 'safe-auto', status: 'defaulted' };
  if (leaf.source === 'fail-closed') return { mode: 'full-only', status: 'fail-closed' };
  return { mode: String(leaf.value), status: 'configured' };
}

/** An id that is the same for the same request on the same files. It never depends on the epoch or the clock. */
function contentIdOf({ request, target, baselineDigest }: Survey, sources: StoredPlan['selectedSources']): string {
  const { confidence, selectors, ...inputs } = request;
  const selected = sources.filter(({ kind }) => kind !== 'profile-baseline').flatMap(({ sourceRefs }) => sourceRefs);
  const digest = valueDigest({
    baselineDigest,
    target: [target.layout, target.name],
    inputs: { ...inputs, selectors: Object.fromEntries(selectors) },
    selected,
  });
  return `plan-content-${digest}`;
}

/** The plan as it is stored, and as it is printed. Only `printed` has the baseline's content. */
export function makePlan(
  files: Files,
  survey: Survey,
  { epoch, language }: { readonly epoch: string | undefined; readonly language: Language },
): { readonly stored: StoredPlan; readonly printed: DevcodexPlan } {
  const { request, target, fullReadReason, missing, unclassified } = survey;
  const activeRoot = relative(target.home, target.activeRoot);
  const project = target.name;
  const contextEpoch = epoch?.trim() || `ctx-${crypto.randomUUID()}`;
  const invocationNonce = crypto.randomUUID();
  const selectedSources = selectedSourcesOf(files, survey, language);
  const planContentId = contentIdOf(survey, selectedSources);
  const planId = `plan-${valueDigest({ planContentId, contextEpoch, invocationNonce }).slice(0, 24)}`;
  const previous = ownRecordsIn(files, target.home).find(({ plan }) => plan.identity.activeRoot === activeRoot)?.plan;
  const settings = effectiveConfig(declaredConfig(files, target));
  const fullRead = fullReadReason !== null;
  const isResuming = request.intent === 'resume';
  const isBlocked = missing.length > 0 || unclassified.length > 0;
  const stored: StoredPlan = {
    schemaVersion: 'AgentContractsPlanV1',
    planId,
    planContentId,
    createdAt: new Date().toISOString(),
    identity: {
      contextEpoch,
      activeRoot,
      project,
      finalIntent: request.intent,
      confidence: request.confidence,
      invocationNonce,
    },
    contextBinding: { schemaVersion: 'ContextReadBindingV1', contextEpoch, planId, planContentId, activeRoot, project },
    changeTypes: [...request.changeTypes],
    exitCondition: isBlocked ? 'blocked' : fullRead ? 'escalated-full' : 'relevant-complete',
    fullRead,
    fullReadReason,
    actionEnvelope: { riskCeiling: request.risk },
    profile: {
      selectedFiles: [...survey.selected.keys()],
      excludedFiles: [...survey.excluded],
      unclassifiedFiles: [...unclassified],
      missingFiles: missing.filter((file) => !BASELINE_FILES.includes(file)),
      configLocalRequested: request.local,
    },
    selectedSources,
    excludedSources: survey.excluded.map((file) => excludedSourceOf(file, language)),
    existenceSources: missing.map((file) => ({
      sourceId: sourceIdOf(file),
      selector: file,
      required: true,
      exists: false,
    })),
    memory: {
      requiredQueries: isResuming ? ['memory_session_query', 'memory_status'] : ['memory_status'],
      optionalQueries: isResuming ? ['memory_summary_query'] : [],
    },
    baselineContext: {
      layout: target.layout,
      mode: String(leafAt(settings, ['mode'])?.value),
      profileTier: survey.tier,
      baselineDigest: survey.baselineDigest,
    },
    executionOptimization: optimizationBindingOf(settings),
    reuseFrom: previous?.planContentId === planContentId ? { planId: previous.planId, planContentId } : null,
  };
  const baseline = { effectiveConfig: effectiveValue(settings), readme: { content: survey.readme } };
  return { stored, printed: { ...stored, baselineContext: { ...stored.baselineContext, ...baseline } } };
}
