/** Completion in the definition: the keys of its objects, and the strings that name something. */
import type * as TS from 'typescript';
import { ts } from '../../../core/runtime/libraries';
import { rowOf } from '../../../core/values';
import { keyText } from '../../edits/code';
import { toolWithKey } from '../../edits/tools';
import { formOf } from '../../model/form';
import { shapeText, type Field } from '../../model/shapes';
import { toolsetOf, WORLD_TOOL } from '../../model/toolset';
import { isCallOf, itemsOf, objectOf, stringOf, valueAt, type Value } from '../../model/values';
import { CREATION_MODES, HOOK_STAGES, MEMBERS } from '../../upstream/definition';
import { COMPONENTS, REQUIRED_FIELD_KEYS } from '../../upstream/form';
import { hasName } from '../../upstream/generations';
import { POLICY, POLICY_GROUPS, type PolicyField } from '../../upstream/policy';
import { WORLD_MODES } from '../../upstream/tools';
import { profilesInEffect } from '../../workspace/catalog';
import { skillsOf } from '../../workspace/skills';
import { trailOf, type Site } from '../cursor';
import { describeField, describeTool } from '../descriptions';
import { rowsOf, valuesFrom, type Suggestion } from './suggestion';

/** The keys that each object of the definition takes, by the object's trail (see `trailOf`). */
const PLAIN_KEYS: Readonly<Record<string, readonly string[]>> = {
  manifest: ['key', 'name', 'description', 'version'],
  capabilities: ['creation'],
  skills: ['include'],
  home: ['init', 'upgrade', 'reset'],
  runtime: ['hooks'],
  'runtime.hooks.*': ['name', 'stage', 'run'],
  runtimeDefaults: POLICY_GROUPS,
  settingsForm: ['schema', 'defaults', 'fields', 'validate'],
  'settingsForm.fields.*': [
    ...REQUIRED_FIELD_KEYS,
    ...[
      'description',
      'placeholder',
      'required',
      'defaultValue',
      'options',
      'rows',
      'min',
      'max',
      'step',
      'integer',
      'resource',
    ],
  ],
  'settingsForm.fields.*.options.*': ['value', 'label', 'description', 'disabled'],
};

export function fieldSuggestions(fields: ReadonlyMap<string, Field> | undefined): Suggestion[] {
  return [...(fields ?? [])].map(([label, field]) => ({
    label,
    kind: 'property',
    detail: shapeText(field.shape, 1),
    documentation: describeField(label, field),
  }));
}

/** What a trail names in the policy: the fields of a group, one field, and what follows that. */
function policyAt(trail: string): {
  fields?: Readonly<Record<string, PolicyField>>;
  field?: PolicyField;
  rest: string;
} {
  const [first, group = '', name, ...rest] = trail.split('.');
  const fields = first === 'runtimeDefaults' ? rowOf(POLICY, group) : undefined;
  return name === undefined ? { fields, rest: '' } : { field: fields && rowOf(fields, name), rest: rest.join('.') };
}

function keysAt({ profile }: Site, trail: string, taken: ReadonlySet<string>): Suggestion[] {
  if (trail === '') {
    const hasPrompt = taken.has('context') || taken.has('prepare');
    return rowsOf(MEMBERS, 'property').filter(({ label }) => {
      if (label === 'context' || label === 'prepare') return !hasPrompt;
      return !MEMBERS[label]?.legacy && hasName(profile.style, label);
    });
  }
  if (trail === 'settingsForm.defaults') return fieldSuggestions(formOf(profile)?.schema?.fields);
  const { fields, field, rest } = policyAt(trail);
  if (fields) return rowsOf(fields, 'property');
  const names = field?.kinds && rest === '' ? ['kind', 'value'] : (rowOf(PLAIN_KEYS, trail) ?? []);
  return names.map((label) => ({ label, kind: 'property' }));
}

export function objectKeys(site: Site, object: TS.ObjectLiteralExpression): Suggestion[] {
  const { profile, node } = site;
  const trail = trailOf(profile, object);
  if (trail === undefined) return [];
  const others = [...(objectOf(profile.resolve(object))?.properties.values() ?? [])].filter(({ key }) => key !== node);
  const taken = new Set(others.map(({ name }) => name));
  return keysAt(site, trail, taken)
    .filter(({ label }) => !taken.has(label))
    .map((each) => (ts.isIdentifier(node) ? { ...each, text: keyText(profile, each.label) } : each));
}

export function definitionStrings({ files, profile, place, node }: Site): Suggestion[] {
  if (isCallOf(profile.resolve(node.parent), WORLD_TOOL)) return valuesFrom(WORLD_MODES);
  const without = (values: readonly (Value | undefined)[], all: Suggestion[]): Suggestion[] => {
    const taken = new Set(values.filter((value) => value?.node !== node).map(stringOf));
    return all.filter(({ label }) => !taken.has(label));
  };
  const listed = (...path: string[]): Value[] =>
    itemsOf(valueAt(profile.definition, ...path)).map(({ value }) => value);
  const trail = trailOf(profile, node) ?? '';
  switch (trail) {
    case 'toolKeys.*': {
      const bound = valuesFrom(toolsetOf(profile).tools.keys()).map((each) => {
        const tool = toolWithKey(each.label);
        return { ...each, documentation: tool && describeTool(tool) };
      });
      return without(listed('toolKeys'), bound);
    }
    case 'skills.include.*':
      return without(listed('skills', 'include'), valuesFrom(skillsOf(files, place).map(({ key }) => key)));
    case 'settingsForm.fields.*.path': {
      const paths = listed('settingsForm', 'fields').map((field) => valueAt(field, 'path'));
      return without(paths, fieldSuggestions(formOf(profile)?.schema?.fields));
    }
    case 'settingsForm.fields.*.component':
      return rowsOf(COMPONENTS, 'value');
    case 'capabilities.creation':
      return valuesFrom(CREATION_MODES);
    case 'runtime.hooks.*.stage':
      return valuesFrom(HOOK_STAGES);
    case 'runtimeDefaults.summarizer.profileKey':
      return valuesFrom(profilesInEffect(files, place).map(({ key }) => key));
    case 'runtimeDefaults.summarizer.trigger':
      return valuesFrom([String(POLICY.summarizer.trigger?.default)]);
    default: {
      const { field, rest } = policyAt(trail);
      return valuesFrom(rest === 'kind' ? Object.keys(field?.kinds ?? {}) : []);
    }
  }
}
