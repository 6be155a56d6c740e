/** Refuses to rename a field that a computed schema or form may hold, since a rename cannot follow it there. */
import type * as TS from 'typescript';
import type { Files } from '../../../core/files/files';
import { t } from '../../../core/language';
import { ts } from '../../../core/runtime/libraries';
import { formOf } from '../../model/form';
import type { Profile } from '../../model/profile';
import { isAccess, nodesIn } from '../../model/syntax/nodes';
import { isCallOf, itemsOf, objectOf, stringOf, valueAt, type Value } from '../../model/values';
import { placeKeyOf, usesOf, type InputField } from '../fields';
import { ITEM, type Path } from '../trace/lead';
import { isTooDeep, writtenSchemasOf, type WrittenSchema } from '../trace/schemas';
import { placeText } from './doubts';
import { cannotRename } from './json';

/** The code in a schema whose fields are not read: `Type.Partial(Base)`, or `...Base.properties`. */
function unreadPartsOf(profile: Profile, { names, value }: WrittenSchema): TS.Node[] {
  if (isTooDeep(names)) return [value.node];
  if (isCallOf(value, 'Type.Optional') || isCallOf(value, 'Type.Array')) return [];
  const properties = isCallOf(value, 'Type.Object') ? objectOf(value.items[0]?.value) : undefined;
  if (!properties) return [value.node];
  const spreads = properties.node.properties.filter(ts.isSpreadAssignment);
  return spreads.filter(({ expression }) => objectOf(profile.resolve(expression))?.open !== false);
}

/** Whether the code at `start` contains `key`, directly or through the declarations that it names. */
function reaches(profile: Profile, start: TS.Node, key: TS.Node): boolean {
  const reached = new Set([start]);
  for (const holder of reached) {
    for (const node of nodesIn(holder)) {
      if (node.kind === key.kind && placeKeyOf(node) === placeKeyOf(key)) return true;
      const binding = ts.isIdentifier(node) || isAccess(node) ? profile.helpers.originOf(node) : undefined;
      if (binding) reached.add(binding.declaration);
    }
  }
  return false;
}

/** Refuses if the profile builds another schema from the one that declares the field at `key`. */
export function refuseDerivedSchema(files: Files, profile: Profile, key: TS.Node): void {
  const parts = writtenSchemasOf(profile).flatMap((schema) => unreadPartsOf(profile, schema));
  const derived = parts.find((part) => reaches(profile, part, key));
  if (!derived) return;
  const place = placeText(files, derived);
  throw cannotRename(
    t(
      `${place} builds another schema from this one, whose reads and stored values cannot be followed. Write its fields out first.`,
      `${place} 用此 schema 构造了另一个 schema，无法跟踪后者的读取和已保存的值。请先直接写出它的字段。`,
    ),
  );
}

/** The part of a value that cannot be read and may hold the key at this path. */
function unreadPartAt(value: Value | undefined, [name = '', ...rest]: Path): TS.Node | undefined {
  if (!value || value.kind === 'primitive') return undefined;
  if (name === ITEM && value.kind === 'array')
    return value.items.map((item) => unreadPartAt(item.value, rest)).find(Boolean);
  if (value.kind !== 'object') return value.node;
  if (!value.properties.has(name)) return value.open ? value.node : undefined;
  return rest.length > 0 ? unreadPartAt(valueAt(value, name), rest) : undefined;
}

/** A form field with a computed `path`, if a string that the rename would leave alone may be that path. */
function unreadFieldOf(setting: InputField): TS.Node | undefined {
  const fields = valueAt(formOf(setting.profile)?.object, 'fields');
  const entries = fields?.kind === 'array' ? itemsOf(fields).map(({ value }) => value) : [fields];
  const pathOf = (entry: Value | undefined): string | undefined => stringOf(valueAt(entry, 'path'));
  if (setting.names.length > 1 || entries.some((entry) => pathOf(entry) === setting.names[0])) return undefined;
  const { traces, mentions } = usesOf(setting);
  const hasString = [...traces.keys()].some((node) => ts.isStringLiteralLike(node) && !mentions.has(node));
  return hasString ? entries.find((entry) => pathOf(entry) === undefined)?.node : undefined;
}

export function refuseComputedForm(files: Files, setting: InputField): void {
  const computed = unreadPartAt(formOf(setting.profile)?.defaults?.value, setting.names) ?? unreadFieldOf(setting);
  if (!computed) return;
  const place = placeText(files, computed);
  throw cannotRename(
    t(
      `the form's defaults or fields at ${place} are computed, so the name cannot be changed there. Write them out first.`,
      `${place} 处表单的 defaults 或 fields 是计算得出的，无法在其中修改名称。请先直接写出它们。`,
    ),
  );
}
