/** Which tools a profile binds. */
import type * as TS from 'typescript';
import { isOneOf, rowOf } from '../../core/values';
import { BUNDLES, TOOL_GROUPS, toolAt, WORLD_MODES, type ToolInfo } from '../upstream/tools';
import { partOf } from './profile';
import { isBadString, isCallOf, stringOf, typeOf, valueAt, type Item, type ObjectValue, type Value } from './values';

export const BUILTIN = 'builtin';
export const WORLD_TOOL = 'builtin.world.execute';

export type BindingFault = 'string' | 'group' | 'uncalled' | 'called' | 'unspread' | 'mode';

/** The tool keys that a value binds, or its fault as a binding. With neither, the value is unknown. */
export interface Bound {
  readonly keys: readonly string[];
  readonly fault?: BindingFault;
}

export interface BoundTool {
  readonly key: string;
  /** The argument or property that binds the tool. For a tool of a bundle, the spread. */
  readonly node: TS.Node;
  readonly value: Value;
}

export interface Toolset {
  /** The tools by key, in binding order. A repeated key keeps its first binding. */
  readonly tools: ReadonlyMap<string, BoundTool>;
  /** Whether the set may hold tools that we cannot see. */
  readonly open: boolean;
}

const UNKNOWN: Bound = { keys: [] };

/** The segments after `builtin` in a value such as `builtin.file.read`. Undefined for any other value. */
export function builtinPathOf(value: Value): string[] | undefined {
  if (value.kind !== 'sdk' && value.kind !== 'call') return undefined;
  const [first, ...path] = value.name.split('.');
  return first === BUILTIN ? path : undefined;
}

export function bundleOf(value: Value): readonly ToolInfo[] | undefined {
  return value.kind === 'sdk' ? rowOf(BUNDLES, value.name) : undefined;
}

function boundByBuiltin(value: Value, path: readonly string[]): Bound {
  const [group, member, beyond] = path;
  if (member === undefined) {
    const isGroup = value.kind === 'sdk' && (group === undefined || rowOf(TOOL_GROUPS, group));
    return isGroup ? { keys: [], fault: 'group' } : UNKNOWN;
  }
  const tool = beyond === undefined ? toolAt(group ?? '', member) : undefined;
  if (!tool) return UNKNOWN;
  if (value.kind !== 'call') return tool.factory ? { keys: [], fault: 'uncalled' } : { keys: [tool.key] };
  if (!tool.factory) return { keys: [], fault: 'called' };
  const mode = value.items[0]?.value;
  const lacksMode = value.name === WORLD_TOOL && (!mode || isBadString(mode, (text) => isOneOf(WORLD_MODES, text)));
  return lacksMode ? { keys: [], fault: 'mode' } : { keys: [tool.key] };
}

export function boundBy(value: Value): Bound {
  if (value.kind === 'spread') return { keys: bundleOf(value.of)?.map(({ key }) => key) ?? [] };
  if (value.kind === 'array' || bundleOf(value)) return { keys: [], fault: 'unspread' };
  if (typeOf(value) === 'string') return { keys: [], fault: 'string' };
  const path = builtinPathOf(value);
  if (path) return boundByBuiltin(value, path);
  const first = value.kind === 'call' ? value.items[0]?.value : undefined;
  const key = isCallOf(value, 'pluginTool')
    ? stringOf(first)
    : stringOf(valueAt(isCallOf(value, 'defineProfileTool') ? first : value, 'key'));
  return key === undefined ? UNKNOWN : { keys: [key] };
}

function ofArguments(items: readonly Item[]): Toolset {
  const tools = new Map<string, BoundTool>();
  let open = false;
  for (const { written: node, value } of items) {
    const { keys } = boundBy(value);
    open ||= keys.length === 0;
    for (const key of keys) if (!tools.has(key)) tools.set(key, { key, node, value });
  }
  return { tools, open };
}

function ofObject(object: ObjectValue): Toolset {
  const tools = new Map<string, BoundTool>();
  let { open } = object;
  for (const { name: key, node, value } of object.properties.values()) {
    const { keys, fault } = boundBy(value);
    if (fault || keys.some((own) => own !== key)) open = true;
    else tools.set(key, { key, node, value });
  }
  return { tools, open };
}

export const toolsetOf = partOf((profile): Toolset => {
  const value = profile.member('tools')?.value;
  if (isCallOf(value, 'toolset')) return ofArguments(value.items);
  return value?.kind === 'object' ? ofObject(value) : { tools: new Map(), open: true };
});
