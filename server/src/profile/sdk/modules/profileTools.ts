import { t } from '../../../core/language';
import { isNonBlank, isOneOf, isRecord } from '../../../core/values';
import { BUNDLES, TOOL_GROUPS, WORLD_MODES, type ToolInfo, type ToolTable } from '../../upstream/tools';
import { describe, host, ProfileError } from '../host';
import { standInText } from '../standIn';
import type {
  AgentToolDefinition,
  AgentToolDefinitionInput,
  ReportResultOptions,
  ReportResultToolBinding,
  ToolBinding,
} from '../types/tools';

export type * from '../types/tools';

type BindingOf<Tool> = Tool extends { key: infer Key extends string } ? ToolBinding<Key> : never;
type Constants = {
  readonly [Group in keyof ToolTable]: {
    readonly [Member in keyof ToolTable[Group]]: BindingOf<ToolTable[Group][Member]>;
  };
};
type PlotTool = ToolTable['plot'][keyof ToolTable['plot']];

interface BuiltinTools extends Omit<Constants, 'world' | 'result'> {
  readonly world: {
    /** Binds `execute_world`. */
    execute(mode: (typeof WORLD_MODES)[number]): ToolBinding<'execute_world'>;
  };
  readonly result: {
    /** Binds `report_result`, with which the agent ends its run. */
    main(options?: ReportResultOptions): ReportResultToolBinding;
    /** Binds `report_sidecar_result`. Only the legacy host has it. */
    sidecar(): ToolBinding<'report_sidecar_result'>;
  };
}

function executeWorld(mode: unknown): ToolBinding {
  if (isOneOf(WORLD_MODES, mode)) return Object.assign({ key: 'execute_world' }, { mode });
  throw new ProfileError(
    t(
      `builtin.world.execute needs "readonly" or "readwrite", not ${describe(mode)}.`,
      `builtin.world.execute 需要 "readonly" 或 "readwrite"，而不是 ${describe(mode)}。`,
    ),
  );
}

function memberOf({ key, factory }: ToolInfo): unknown {
  if (!factory) return { key };
  return key === 'execute_world' ? executeWorld : (options?: object) => ({ ...options, key });
}

/** Wraps an object so that `forked` gives the value of any name that it lacks. Forks add tools. */
function withForks(known: object, forked: (name: string) => unknown): object {
  return new Proxy(known, {
    get: (_, name): unknown => (typeof name === 'symbol' || name in known ? Reflect.get(known, name) : forked(name)),
  });
}

/** A binding for a fork's tool. We cannot know whether it is a constant or a factory, so it works as both. */
function forkedTool(key: string): unknown {
  return Object.assign(() => ({ key }), { key });
}

function groupOf(group: string, tools: Readonly<Record<string, ToolInfo>>): object {
  const members = Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, memberOf(tool)]));
  return withForks(members, (name) => (host().vouches(name) ? forkedTool(`${group}.${name}`) : undefined));
}

/** The host's tools. Members of `world` and `result` must be called; the rest are constants. */
export const builtin = withForks(
  Object.fromEntries(Object.entries(TOOL_GROUPS).map(([group, tools]) => [group, groupOf(group, tools)])),
  (group) => (host().vouches(group) ? withForks({}, (name) => forkedTool(`${group}.${name}`)) : undefined),
) as BuiltinTools;

/** The tools that read the plot. Spread it: `toolset(...plotReadBindings)`. */
export const plotReadBindings = BUNDLES.plotReadBindings.map(memberOf) as readonly BindingOf<
  Exclude<PlotTool, { effect: string }>
>[];

/** The tools that change the plot. Spread it: `toolset(...plotWriteBindings)`. */
export const plotWriteBindings = BUNDLES.plotWriteBindings.map(memberOf) as readonly BindingOf<
  Extract<PlotTool, { effect: string }>
>[];

function keyOf(binding: unknown, position: number): string {
  const key = isRecord(binding) || typeof binding === 'function' ? (binding as { key?: unknown }).key : undefined;
  if (isNonBlank(key)) return key;
  throw new ProfileError(
    t(
      `Argument ${position} of toolset is ${describe(binding)}, not a tool binding. Write a tool such as builtin.file.read, call a factory, and spread a bundle.`,
      `toolset 的第 ${position} 个参数是 ${describe(binding)}，不是工具绑定。请写 builtin.file.read 这样的工具；工厂函数需要调用，工具组需要展开。`,
    ),
  );
}

/** The `tools` of a profile, in the order given. No key may be bound twice. */
export function toolset<const Bindings extends readonly ToolBinding[]>(
  ...bindings: Bindings
): { [Binding in Bindings[number] as Binding['key']]: Binding } {
  const tools = new Map<string, ToolBinding>();
  bindings.forEach((binding, index) => {
    // Only the host knows the keys of a fork's tools, and one factory may give several.
    const hostOnly = standInText(binding);
    if (hostOnly !== undefined) return void tools.set(hostOnly, { key: hostOnly });
    const key = keyOf(binding, index + 1);
    if (tools.has(key)) {
      throw new ProfileError(
        t(`The tool ${key} is bound twice. Remove one.`, `工具 ${key} 重复绑定，请删除其中一个。`),
      );
    }
    tools.set(key, binding);
  });
  return Object.fromEntries(tools) as ReturnType<typeof toolset<Bindings>>;
}

/** Binds a tool that a plugin registered with the host. */
export function pluginTool<const Key extends string>(key: Key): ToolBinding<Key> {
  return { key };
}

/** Defines a tool of the profile's own. The result is itself a binding. */
export function defineProfileTool<const Key extends string>(
  tool: AgentToolDefinitionInput<Key>,
): AgentToolDefinition<Key> {
  const definition: AgentToolDefinition<Key> = {
    ...tool,
    bind: (options) => ({ key: tool.key, definition, ...options }),
  };
  return definition;
}
