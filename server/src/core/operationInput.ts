import { WrongCall } from './errors';
import { parseJson } from './json/document';
import { schemaFaults } from './json/faults';
import { asSchema, expectation } from './json/schema';
import { fill, t } from './language';
import { didYouMean, nearest } from './nearest';
import type { Operation } from './operation';

const MESSAGES = {
  type: t('{name} must be {expected}.', '{name} 应为{expected}。'),
  value: t('{name} must be {expected}.', '{name} 应为{expected}。'),
  'missing-key': t('{name} is required: {expected}.', '缺少 {name}（{expected}）。'),
  'unknown-key': t('There is no argument {name}.{suggestion}', '不存在参数 {name}。{suggestion}'),
};

/** Throws a wrong call for input that breaks an operation's schema. `nameOf` says what the caller calls a property. */
export function validateInput(
  operation: Pick<Operation, 'input'>,
  input: unknown,
  nameOf = (key: string): string => key,
): void {
  const { root } = parseJson(JSON.stringify(input));
  if (!root) throw new WrongCall(t('The input is nested too deeply.', '输入的嵌套过深。'));
  const faults = schemaFaults(root, { ...asSchema(operation.input), additionalProperties: false });
  const fault = faults.find(({ kind }) => kind === 'unknown-key') ?? faults[0];
  if (!fault) return;
  const [key = 'input', ...inner] = fault.path.map(String);
  const suggestion = didYouMean(nearest(inner.at(-1) ?? key, Object.keys(fault.schema.properties ?? {})));
  // A flag that may be repeated is a list, but its user wrote no index.
  const isRepeatedFlag = nameOf(key).startsWith('--') && inner.length === 1 && typeof fault.path[1] === 'number';
  const name = isRepeatedFlag ? nameOf(key) : [nameOf(key), ...inner].join('.');
  const values = { name, expected: expectation(fault.schema), suggestion };
  throw new WrongCall(fill(MESSAGES[fault.kind], values));
}
