/** Hook states for the rules' examples, as short as a rule allows: any field of a real one may be absent. */
import type { ExampleFiles } from '../../../core/rules/rule';

export const HOOK_STATE = '.devcodex/.memory/hooks/legacy/lifecycle-state.json';
export const SOURCE = 'profile:02-架构约束.md';

export function hookState(plan: object | null, receipt: object): ExampleFiles {
  return { [HOOK_STATE]: `${JSON.stringify({ contextAcquisition: { plan, receipt } }, undefined, 2)}\n` };
}

export function observed(sourceId: string, more?: object): object {
  return { sourceId, outcome: 'observed-success', successful: true, ...more };
}

/** A receipt that claims completion, under a plan that needs one source. */
export function claim(...observations: object[]): ExampleFiles {
  return hookState({ mandatorySourceIds: [SOURCE] }, { status: 'relevant-complete', observations });
}
