import { sha256 } from '../../../server/src/core/digest';
import { valueDigest } from '../../../server/src/devcodex/model/valueDigest';

export const OWN = '.devcodex/profile';
export const BASE = '.devcodex/workspace/profile';
export const STATE = '.devcodex/.memory/hooks/legacy/lifecycle-state.json';
export const OPTIMIZATION = '.devcodex/.runtime-state/execution-optimization/v2/state.json';

export const INFO = '01-项目信息.md';
export const ARCHITECTURE = '02-架构约束.md';
export const STYLE = '03-代码风格.md';
export const TEXTS = {
  'README.md': '# Profile\n\n> Profile 档位：`profile-lite`。\n',
  [INFO]: '# 项目信息\n\n一个订单服务。\n',
  [ARCHITECTURE]: '# 架构约束\n\n## 缓存\n\n只缓存读。\n\n## 存储\n\n一个数据库。\n',
  [STYLE]: '# 代码风格\n\n两个空格缩进。\n',
};

export function profileIn(folder: string, more: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries({ ...TEXTS, ...more }).map(([name, text]) => [`${folder}/${name}`, text]));
}

export const WORKSPACE = {
  '.devcodex/layout.json': '{"version": 1, "mode": "workspace-namespace"}\n',
  ...profileIn(BASE),
  'api/package.json': '{}\n',
  'apps/web/package.json': '{}\n',
};

/** An observation of a profile file whose body was `text`. */
export function seen(file: string, text = TEXTS[file], more: object = {}) {
  return {
    sourceId: `profile:${file}`,
    toolCallId: 'call-1',
    outcome: 'observed-success',
    successful: true,
    bodyObserved: true,
    hostSessionId: 's1',
    contentIdentity: { digest: sha256(text), bytes: Buffer.byteLength(text) },
    ...more,
  };
}

/** A hook state from another machine, whose claim of completion holds. Each part may be overridden. */
export function session({ plan = {}, receipt = {}, state = {}, project = 'shop', planId = 'plan-1' } = {} as Parts) {
  const ids = { planId, planContentId: 'plan-content-1' };
  const place = { activeRoot: 'D:\\shop\\.devcodex', project };
  const contextEpoch = 'ctx-1';
  const wholePlan = {
    schemaVersion: 'ContextReadPlanV2',
    ...ids,
    identity: { contextEpoch, ...place, finalIntent: 'analyze' },
    contextBinding: { schemaVersion: 'ContextReadBindingV1', contextEpoch, ...ids, ...place },
    changeTypes: ['architecture'],
    exitCondition: 'relevant-complete',
    mandatorySourceIds: [`profile:${ARCHITECTURE}`],
    ...plan,
  };
  const wholeReceipt = {
    schemaVersion: 'ContextReadReceiptV2',
    contextEpoch,
    ...ids,
    identity: { ...place, hostSessionId: 's1' },
    verificationMode: 'structured-plan',
    status: 'relevant-complete',
    observations: [seen(ARCHITECTURE)],
    ...receipt,
  };
  const contextAcquisition = { plan: plan && wholePlan, receipt: receipt && wholeReceipt };
  return JSON.stringify({ version: 2, updatedAt: '2026-05-04T09:00:00.000Z', contextAcquisition, ...state }, null, 1);
}

interface Parts {
  plan?: object | null;
  receipt?: object | null;
  state?: object;
  project?: string;
  planId?: string;
}

export function optimizationState(sectionLoad = 'trial', more: object = {}) {
  const others = ['context-computation-reuse', 'skill-bundle', 'task-index-acceleration', 'validation-changed-scope'];
  const content = {
    schemaVersion: 'ExecutionOptimizationStateV2',
    policyVersion: 'execution-optimization-1',
    mode: 'safe-auto',
    features: [
      { featureId: 'profile-section-load', lifecycleState: sectionLoad },
      ...[...others, 'project-knowledge-reuse'].map((featureId) => ({ featureId, lifecycleState: 'trial' })),
    ],
    ...more,
  };
  return JSON.stringify({ ...content, stateIdentity: { digest: valueDigest(content) } });
}
