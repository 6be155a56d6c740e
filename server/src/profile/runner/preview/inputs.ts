/** The inputs of a render: what the user gave, checked against the profile's schemas, or samples. */
import { Refusal } from '../../../core/errors';
import { t, type Text } from '../../../core/language';
import { isRecord } from '../../../core/values';
import type { ProfileJsonSchema, ProfilePreviewInput, ProfileSchemas } from '../api';
import type { RenderJob } from '../childMessages';
import { inputFault } from './inputFault';
import { sampleOf } from './sample';

export const SAMPLE = 'sample';

/** The refusal of an input. `clause` names the field. The schemas go with it, so the panel can still show its forms. */
export function invalidInput(clause: Text, schemas: ProfileSchemas): Refusal {
  return new Refusal('invalid-input', t(`The input is not valid: ${clause.en}.`, `输入无效：${clause.zh}。`), {
    schemas,
  });
}

export function inputsOf(
  input: Omit<ProfilePreviewInput, 'target'>,
  schemas: ProfileSchemas,
): Omit<RenderJob, 'workspace' | 'project' | 'settings'> {
  const refuse = (clause: Text): never => {
    throw invalidInput(clause, schemas);
  };
  const checked = (name: string, schema: ProfileJsonSchema, value: unknown): unknown => {
    const fault = inputFault(schema, value, name);
    return fault ? refuse(fault.text) : value;
  };
  const payload = (): unknown => {
    const schema =
      schemas.payload ??
      refuse(
        t(
          'a payload was given, but the profile has no payloadSchema',
          '提供了 payload，但该 Profile 没有 payloadSchema',
        ),
      );
    return input.payload === SAMPLE ? sampleOf(schema, 'payload') : checked('payload', schema, input.payload);
  };
  const vars = [input.vars ?? {}].flat();
  if (!vars.every(isRecord)) {
    return refuse(
      t(
        'vars must be an object keyed by path, or an array with one for each turn',
        'vars 应为以变量路径为键的对象，或每轮一个这种对象的数组',
      ),
    );
  }
  if (!isRecord(input.clientState ?? {})) refuse(t('clientState must be an object', 'clientState 应为对象'));
  return {
    initial:
      input.initial === undefined
        ? sampleOf(schemas.initial, 'initial')
        : checked('initial', schemas.initial, input.initial),
    payload: input.payload === undefined ? undefined : payload(),
    clientState: input.clientState,
    message: input.message,
    vars,
    mode: input.mode ?? 'normal',
    turns: input.turn ?? 1,
    resetHome: input.resetHome ?? false,
  };
}
