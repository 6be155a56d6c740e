import type { Target } from '../../model/layout/target';
import { WORKSPACE_SCOPE } from '../../upstream/names';
import type { DevcodexCall, DevcodexPlanInput } from '../api';
import { numberAt, objectsAt, stringAt, stringsAt, valueAt } from '../../model/fields';

/** The reasons for a full read that follow from the rest of a request. Any other is the caller's own. */
const DERIVED_REASONS = ['audit-intent', 'low-confidence', 'cross-service', 'destructive', 'release', 'security'];

/** The working directory and `project` input that make an operation run on this target. */
export function callFor({ home, layout, name }: Target): DevcodexCall<{ readonly project: string }> {
  const project = layout === 'legacy-project-root' ? '.' : name === WORKSPACE_SCOPE ? 'workspace' : name;
  return { cwd: home, input: { project } };
}

/** The request that led to a plan, DevCodex's or ours, as far as the plan tells. */
export function replanCall(target: Target, plan: unknown): DevcodexCall<DevcodexPlanInput> {
  const { cwd, input } = callFor(target);
  const reason = stringAt(plan, 'fullReadReason')?.trim();
  const selectors = objectsAt(plan, 'selectedSources')
    ?.filter(({ reasonCode }) => reasonCode === 'explicit-selector')
    .map((source) => ({ file: stringAt(source, 'selector') ?? '', reason: stringAt(source, 'reason') }));
  return {
    cwd,
    input: {
      ...input,
      intent: stringAt(plan, 'identity', 'finalIntent'),
      changeTypes: stringsAt(plan, 'changeTypes'),
      risk: stringAt(plan, 'actionEnvelope', 'riskCeiling'),
      confidence: numberAt(plan, 'identity', 'confidence') ?? numberAt(plan, 'identity', 'intentSeed', 'confidence'),
      selectors,
      ...(reason && !DERIVED_REASONS.includes(reason) ? { full: true, reason } : {}),
      crossService: reason === 'cross-service',
      local: valueAt(plan, 'profile', 'configLocalRequested') === true,
    },
  };
}
