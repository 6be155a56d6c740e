/** Checks a value against an author's schema, which may use all of JSON Schema and not only the part that ours use. */
import type * as AjvModule from 'ajv';
import { expectation, type Schema } from '../../../core/json/schema';
import { t, type Text } from '../../../core/language';
import { RecentValues } from '../../../core/runtime/recentValues';
import type { ProfileJsonSchema } from '../api';

export interface InputFault {
  /** The top-level property that holds the fault. */
  readonly key: string | undefined;
  /** A clause that names the field. */
  readonly text: Text;
}

const DESCRIBED_BY_SCHEMA = new Set(['type', 'const', 'enum', 'anyOf']);

const validators = new RecentValues<{ validate?: AjvModule.ValidateFunction }>(64);

function compile(schema: ProfileJsonSchema): { validate?: AjvModule.ValidateFunction } {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Loaded on first use.
  const { Ajv } = require('ajv') as typeof AjvModule;
  const lenient = { strict: false, meta: false, validateSchema: false, validateFormats: false, logger: false } as const;
  try {
    return { validate: new Ajv({ ...lenient, verbose: true }).compile(schema) };
  } catch {
    // A schema that does not compile, such as `Type.Date()`, cannot be checked, so it accepts anything.
    return {};
  }
}

function expected(schema: Schema & { readonly enum?: readonly unknown[] }): Text {
  return expectation(schema.enum ? { anyOf: schema.enum.map((value) => ({ const: value })) } : schema);
}

/** The first way in which a value breaks a schema, if any. `name` is what the message calls the whole value. */
export function inputFault(schema: ProfileJsonSchema, value: unknown, name: string): InputFault | undefined {
  const { validate } = validators.getOrMake(JSON.stringify(schema), () => compile(schema));
  // The last error is used, because the errors of a union's alternatives come before the union's own.
  const error = validate && !validate(value) ? validate.errors?.at(-1) : undefined;
  if (!error) return undefined;
  const { missingProperty, additionalProperty } = error.params as Record<string, string | undefined>;
  const steps = error.instancePath
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const path = steps.concat(missingProperty ?? additionalProperty ?? []);
  const field = [name, ...path].join('.');
  const fault = (en: string, zh: string): InputFault => ({ key: path[0], text: t(`${field} ${en}`, `${field} ${zh}`) });
  if (missingProperty !== undefined) return fault('is required', '是必填项');
  if (additionalProperty !== undefined) return fault('is not in the schema', '不在 schema 中');
  if (!DESCRIBED_BY_SCHEMA.has(error.keyword))
    return fault(`${error.message}`, `不满足 ${error.keyword}（${error.message}）`);
  const { en, zh } = expected(error.parentSchema as Schema);
  return fault(`must be ${en}`, `应为${zh}`);
}
