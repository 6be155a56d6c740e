/** Makes a form from a JSON schema. A value with no better control is edited as JSON. */
import { h, type Child } from '../dom';
import { say } from '../page';
import { checkBox, dropDown, jsonBox, labelled, numberBox, textBox, type Choice, type OnChange } from './controls';

export interface Schema {
  readonly type?: unknown;
  readonly description?: string;
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly Schema[];
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
}

export interface Field {
  readonly id: string;
  readonly label: string;
  readonly schema: Schema;
  readonly isRequired: boolean;
  readonly description?: string;
  readonly placeholder?: string;
  readonly options?: readonly Choice[];
}

export function recordOf(value: unknown): Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? { ...value } : {};
}

/** Copies a record with `key` set to `value`, or with `key` removed if `value` is undefined. */
export function withKey(record: unknown, key: string, value: unknown): Record<string, unknown> {
  const entries = Object.entries({ ...recordOf(record), [key]: value });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}

function choicesOf(schema: Schema): Choice[] | undefined {
  const alternatives = schema.anyOf ?? [schema];
  const values =
    schema.enum ?? (alternatives.every((each) => 'const' in each) && alternatives.map((each) => each.const));
  const all = values || (schema.type === 'boolean' ? [true, false] : undefined);
  return all?.map((value) => ({ value, label: typeof value === 'string' ? value : JSON.stringify(value) }));
}

function checkList(id: string, choices: readonly Choice[], value: unknown, onChange: OnChange<unknown[]>): Child {
  const chosen = new Set<unknown>(Array.isArray(value) ? value : []);
  return choices.map((choice, index) =>
    checkBox(`${id}.${index}`, choice.label, chosen.has(choice.value), (isChecked) => {
      chosen[isChecked ? 'add' : 'delete'](choice.value);
      onChange([...chosen]);
    }),
  );
}

function controlOf({ id, schema, isRequired, options, placeholder }: Field, value: unknown, onChange: OnChange): Child {
  const unlessEmpty = (given: string | unknown[] = []): void =>
    onChange(given.length > 0 || isRequired ? given : undefined);
  if (schema.type === 'array') {
    const choices = options ?? choicesOf(schema.items ?? {});
    if (choices) return checkList(id, choices, value, unlessEmpty);
    if (schema.items?.type !== 'string') return jsonBox(id, value, onChange);
    const lines = Array.isArray(value) ? value.join('\n') : '';
    return textBox(
      id,
      lines,
      (text) => unlessEmpty(text.split('\n').filter(Boolean)),
      say('One on each line', '每行一项'),
    );
  }
  const choices = options ?? choicesOf(schema);
  if (choices)
    return dropDown(id, isRequired ? choices : [{ value: undefined, label: '—' }, ...choices], value, onChange);
  if (schema.type === 'string') return textBox(id, typeof value === 'string' ? value : '', unlessEmpty, placeholder);
  return schema.type === 'number' || schema.type === 'integer'
    ? numberBox(id, value, onChange)
    : jsonBox(id, value, onChange);
}

/** The fields of an object, or one JSON box for a schema that names no properties. */
export function objectFields(id: string, schema: Schema, value: unknown, onChange: OnChange): Child {
  if (!schema.properties) return labelled(id, 'JSON', jsonBox(id, value, onChange));
  let current = recordOf(value);
  return Object.entries(schema.properties).map(([name, property]) => {
    const field = {
      id: `${id}.${name}`,
      label: name,
      schema: property,
      isRequired: schema.required?.includes(name) ?? false,
    };
    return schemaField(field, current[name], (changed) => onChange((current = withKey(current, name, changed))));
  });
}

export function schemaField(field: Field, value: unknown, onChange: OnChange): Child {
  const { id, schema, isRequired, description = schema.description } = field;
  const label = [field.label, !isRequired && h('span', { class: 'muted' }, say(' optional', ' 可选'))];
  if (schema.properties) {
    const change: OnChange = (object) =>
      onChange(isRequired || Object.keys(recordOf(object)).length > 0 ? object : undefined);
    return h('fieldset', { class: 'nested' }, h('legend', {}, label), objectFields(id, schema, value, change));
  }
  if (schema.type === 'boolean' && isRequired && !field.options) {
    return h(
      'div',
      { class: 'field' },
      checkBox(id, label, value === true, onChange),
      description && h('small', {}, description),
    );
  }
  return labelled(id, label, controlOf(field, value, onChange), description);
}
