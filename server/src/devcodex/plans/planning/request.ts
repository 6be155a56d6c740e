/** What an agent says it is about to do, checked before any file is read. */
import { Refusal } from '../../../core/errors';
import { compose, listOf, t, type Text } from '../../../core/language';
import { didYouMean, nearest } from '../../../core/nearest';
import { compareStrings } from '../../../core/paths';
import { CHANGE_TYPES, INTENTS, LOW_CONFIDENCE, RISKS, type ChangeType, type Intent } from '../../upstream/planning';
import type { DevcodexPlanInput } from '../api';

export interface PlanRequest {
  readonly intent: Intent;
  /** Distinct and sorted. */
  readonly changeTypes: readonly ChangeType[];
  readonly risk: string;
  readonly confidence: number;
  readonly isLowConfidence: boolean;
  /** The reason for each selected file, by name. The names are checked against the profile later. */
  readonly selectors: ReadonlyMap<string, string>;
  /** The caller's reason for an explicit full read. */
  readonly fullReason: string | undefined;
  readonly crossService: boolean;
  readonly local: boolean;
}

function knownValue<T extends string>(known: readonly T[], given: string, what: Text, code: string): T {
  const found = known.find((each) => each === given);
  if (found !== undefined) return found;
  const list = listOf(known);
  const hint = didYouMean(nearest(given, known));
  throw new Refusal(
    code,
    t(
      `"${given}" is no ${what.en}. Use one of ${list.en}.${hint.en}`,
      `“${given}”不是有效的${what.zh}，可用的有：${list.zh}。${hint.zh}`,
    ),
  );
}

/** The reason that must come with `--full`, in `plan` and in `load`. Undefined without that flag. */
export function fullReadReason(
  { full, reason }: { readonly full?: boolean; readonly reason?: string },
  code: string,
): string | undefined {
  if (!full) return undefined;
  if (reason?.trim()) return reason.trim();
  throw new Refusal(code, t('A full read needs a reason.', '全量读取必须说明理由。')).withFlags('--full --reason TEXT');
}

export function needsChangeTypes(intent: Intent): boolean {
  return intent !== 'chat' && intent !== 'resume';
}

function naming(code: string, sentence: Text, choices: readonly string[]): Refusal {
  return new Refusal(
    code,
    compose((say) => say(sentence) + say(listOf(choices)) + say(t('.', '。'))),
  );
}

/** Turns the input into a request. It refuses at the first fault, in the order that the codes are documented. */
export function requestOf(input: DevcodexPlanInput): PlanRequest {
  const { risk = 'normal', confidence = 1 } = input;
  if (!input.intent?.trim()) {
    const sentence = t('A plan needs an intent. Give one of ', '计划需要意图。请指定其中之一：');
    throw naming('CONTEXT_INTENT_REQUIRED', sentence, INTENTS).withFlags('--intent INTENT');
  }
  const intent = knownValue(INTENTS, input.intent.trim(), t('intent', '意图'), 'CONTEXT_INTENT_INVALID');
  const changeTypes = [...new Set(input.changeTypes)]
    .map((type) => knownValue(CHANGE_TYPES, type, t('change type', '变更类型'), 'CONTEXT_PLAN_INVALID'))
    .sort(compareStrings);
  knownValue(RISKS, risk, t('risk', '风险级别'), 'CONTEXT_PLAN_INVALID');
  if (confidence < 0 || confidence > 1) {
    throw new Refusal(
      'CONTEXT_PLAN_INVALID',
      t(
        `The confidence is ${confidence}. Give a number from 0 to 1.`,
        `置信度为 ${confidence}，应为 0 到 1 之间的数。`,
      ),
    );
  }
  const isLowConfidence = confidence < LOW_CONFIDENCE;
  if (changeTypes.length === 0 && needsChangeTypes(intent) && !isLowConfidence && !input.full) {
    const sentence = t(
      `The intent ${intent} needs to know what will change. Ask for a full read with a reason, or give any of `,
      `意图 ${intent} 需要说明变更内容。请要求全量读取并说明理由，或指定变更类型：`,
    );
    throw naming('CONTEXT_CHANGE_TYPES_REQUIRED', sentence, CHANGE_TYPES).withFlags(
      '--change TYPE, or --full --reason TEXT',
    );
  }
  const selectors = new Map<string, string>();
  for (const { file, reason = '' } of input.selectors ?? []) {
    // A later selector for the same file must not hide one that has no reason.
    if (selectors.get(file) !== '') selectors.set(file, reason.trim());
  }
  return {
    intent,
    changeTypes,
    risk,
    confidence,
    isLowConfidence,
    selectors,
    fullReason: fullReadReason(input, 'CONTEXT_FULL_REASON_REQUIRED'),
    crossService: input.crossService === true,
    local: input.local === true,
  };
}
