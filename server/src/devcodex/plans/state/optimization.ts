/** DevCodex's state file of execution optimizations. Any fault in it turns them all off. */
import { query, type Files } from '../../../core/files/files';
import { jsonTooDeepAt } from '../../../core/json/document';
import { t, type Text } from '../../../core/language';
import { isRecord } from '../../../core/values';
import type { Target } from '../../model/layout/target';
import type { DevcodexFeatureDecision } from '../api';
import { valueDigest } from '../../model/valueDigest';
import { objectsAt, parseObject, stringAt, type Fields } from '../../model/fields';
import { optimizationStatePath } from './statePaths';

export const FEATURES = [
  'context-computation-reuse',
  'profile-section-load',
  'skill-bundle',
  'task-index-acceleration',
  'validation-changed-scope',
  'project-knowledge-reuse',
] as const;
export type Feature = (typeof FEATURES)[number];

const ALLOWING_STATES = ['trial', 'default'];
const STATES = [...ALLOWING_STATES, 'off', 'shadow', 'rolled-back', 'sunset'];
const MODES = ['safe-auto', 'full-only'];
const V1_MODES = new Map(Object.entries({ auto: 'safe-auto', disabled: 'full-only' }));
const V1_STATES = new Map(
  Object.entries({ enabled: 'trial', disabled: 'off', rollback: 'rolled-back', active: 'default' }),
);

type OptimizationState =
  | { readonly mode: string; readonly features: ReadonlyMap<string, string>; readonly fault?: undefined }
  /** The fault is a clause. */
  | { readonly fault: Text };

/** The state when there is no file. */
const INITIAL_STATE: OptimizationState = {
  mode: 'safe-auto',
  features: new Map(FEATURES.map((feature) => [feature, 'trial'])),
};

const FAULTS = {
  json: t('it is not a JSON object', '它不是 JSON 对象'),
  schema: t('its schemaVersion or policyVersion is unknown', '其 schemaVersion 或 policyVersion 无法识别'),
  mode: t('its mode is neither safe-auto nor full-only', '其 mode 既不是 safe-auto 也不是 full-only'),
  features: t(
    'it needs exactly one record, in a known state, for each of the six features',
    '六项特性必须各有且仅有一条状态已知的记录',
  ),
  identity: t(
    'stateIdentity.digest does not match its content, as after an edit by hand',
    'stateIdentity.digest 与内容不符，可能被手工修改过',
  ),
};

function validated(mode: string, features: ReadonlyMap<string, string>): OptimizationState {
  if (!MODES.includes(mode)) return { fault: FAULTS.mode };
  const isKnown = FEATURES.every((feature) => STATES.includes(features.get(feature) ?? ''));
  return isKnown ? { mode, features } : { fault: FAULTS.features };
}

function fromV1(fields: Fields): OptimizationState {
  const listed = new Map<unknown, unknown>(
    isRecord(fields.features)
      ? Object.entries(fields.features)
      : objectsAt(fields, 'features')?.map((each) => [each.id ?? each.featureId, each.state ?? each.lifecycleState]),
  );
  const stateOf = (feature: Feature): string => {
    const state = listed.get(feature) ?? 'off';
    return typeof state === 'string' ? (V1_STATES.get(state) ?? state) : '';
  };
  const mode = stringAt(fields, 'mode') ?? 'auto';
  return validated(V1_MODES.get(mode) ?? mode, new Map(FEATURES.map((feature) => [feature, stateOf(feature)])));
}

function fromV2({ stateIdentity, ...content }: Fields): OptimizationState {
  const records = objectsAt(content, 'features') ?? [];
  if (records.length !== FEATURES.length) return { fault: FAULTS.features };
  const state = validated(
    stringAt(content, 'mode') ?? '',
    new Map(records.map((each) => [stringAt(each, 'featureId') ?? '', stringAt(each, 'lifecycleState') ?? ''])),
  );
  return state.fault || stringAt(stateIdentity, 'digest') === valueDigest(content) ? state : { fault: FAULTS.identity };
}

/** Reads an optimization state file. Undefined when there is no such file. */
export const readOptimizationState = query((files, path): OptimizationState | undefined => {
  const file = files.read(path);
  if (!file) {
    const failure = files.failure(path);
    return failure && { fault: failure.reason };
  }
  const fields = jsonTooDeepAt(file.text) === undefined ? parseObject(file.text) : undefined;
  if (!fields) return { fault: FAULTS.json };
  if (fields.schemaVersion === 'ExecutionOptimizationStateV1') return fromV1(fields);
  const isV2 =
    fields.schemaVersion === 'ExecutionOptimizationStateV2' && fields.policyVersion === 'execution-optimization-1';
  return isV2 ? fromV2(fields) : { fault: FAULTS.schema };
});

export function optimizationStateOf(files: Files, target: Target): OptimizationState {
  const path = optimizationStatePath(files, target);
  return (path === undefined ? undefined : readOptimizationState(files, path)) ?? INITIAL_STATE;
}

/** Whether an optimization may be used. `boundMode` is the plan's mode; a missing or unknown one means `full-only`. */
export function decideFeature(
  feature: Feature,
  state: OptimizationState,
  boundMode: string | undefined,
): DevcodexFeatureDecision {
  if (state.fault) return { optimizationAllowed: false, reasonCode: 'execution-optimization-state-invalid' };
  if (boundMode !== 'safe-auto' || state.mode !== 'safe-auto') {
    return { optimizationAllowed: false, reasonCode: 'execution-optimization-full-only' };
  }
  const lifecycle = state.features.get(feature) ?? 'off';
  return { optimizationAllowed: ALLOWING_STATES.includes(lifecycle), reasonCode: `feature-${lifecycle}` };
}
