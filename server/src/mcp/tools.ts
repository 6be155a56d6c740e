/** Derives a tool from each operation. */
import type { Tool as ToolJson } from '@modelcontextprotocol/sdk/types.js';
import { asSchema, flagOf, listedValues, loadOperations, type Parameter } from '../service';
import {
  fill,
  listOf,
  localize,
  Refusal,
  refusalJson,
  t,
  WrongCall,
  type Language,
  type Text,
} from '../service/basics';
import { CHECK_TOOLS, type Tool } from './checkTools';
import { typed, withoutNulls } from './schemas';

export interface ToolOptions {
  readonly language: Language;
  /** The role that every change is made as. */
  readonly role?: string;
  readonly allowRun: boolean;
}

const CWD = t(
  'The working directory, inside the served folders. Default: the first of them.',
  '工作目录，须位于提供服务的目录之内。默认为其中第一个。',
);

export async function loadTools({ allowRun }: Pick<ToolOptions, 'allowRun'>): Promise<Tool[]> {
  const tools: Tool[] = [...CHECK_TOOLS, ...(await loadOperations())];
  return tools.filter(({ operation }) => operation.tool !== undefined && (allowRun || operation.effect !== 'runs'));
}

export function parametersOf({ operation }: Tool): [string, Parameter][] {
  return Object.entries(operation.parameters).filter(([, { only }]) => only !== 'cli');
}

/** The values that the role parameters list. */
export function rolesOf(tools: readonly Tool[]): string[] {
  const roles = tools.flatMap((tool) =>
    parametersOf(tool).flatMap(
      ([key, { isRole }]) => (isRole && listedValues(asSchema(tool.operation.input).properties?.[key] ?? {})) || [],
    ),
  );
  return [...new Set(roles.map(String))];
}

function isPinned({ operation }: Tool, key: string, { role }: ToolOptions): boolean {
  return role !== undefined && operation.parameters[key]?.isRole === true && operation.effect !== 'reads';
}

function giveOneOf(keys: readonly string[]): Text {
  return fill(t('Give one of: {names}.', '请提供以下参数之一：{names}。'), { names: listOf(keys) });
}

export function describeTool(tool: Tool, options: ToolOptions): ToolJson {
  const { operation } = tool;
  const { language } = options;
  const { properties = {}, required = [] } = asSchema(operation.input);
  const described = parametersOf(tool)
    .filter(([key]) => !isPinned(tool, key, options))
    .map(([key, { description, toolType }]) => {
      // A list with no `items` is refused as one with no `type` is.
      const free = toolType && { type: toolType, ...(toolType.includes('array') && { items: { type: 'object' } }) };
      return [key, { ...typed(properties[key] ?? {}), ...free, description: localize(description, language) }] as const;
    });
  const alsoRequired = parametersOf(tool).flatMap(([key, { toolRequires }]) => (toolRequires ? [key] : []));
  const oneOf = operation.toolRequiresOneOf ? ` ${localize(giveOneOf(operation.toolRequiresOneOf), language)}` : '';
  return {
    name: operation.tool ?? '',
    description: localize(operation.summary, language) + oneOf,
    inputSchema: {
      type: 'object',
      properties: { ...Object.fromEntries(described), cwd: { type: 'string', description: localize(CWD, language) } },
      required: [...required, ...alsoRequired].filter((key) => !isPinned(tool, key, options)),
      additionalProperties: false,
    },
    annotations: {
      readOnlyHint: operation.effect === 'reads',
      destructiveHint: operation.effect === 'removes' || operation.effect === 'runs',
      // Only a profile's own code can reach beyond the served folders.
      openWorldHint: operation.effect === 'runs',
    },
  };
}

/** The input for the operation: what only the command line has is refused, and the pinned role is put in. */
export function inputFor(
  tool: Tool,
  sent: Readonly<Record<string, unknown>>,
  options: ToolOptions,
): Record<string, unknown> {
  const { parameters, toolRequiresOneOf } = tool.operation;
  const { role } = options;
  const given = withoutNulls(sent, asSchema(tool.operation.input)) as Record<string, unknown>;
  const input = { ...given };
  for (const [key, { only }] of Object.entries(parameters)) {
    if (only === 'cli' && key in given) throw new WrongCall(t(`There is no argument ${key}.`, `不存在参数 ${key}。`));
    if (!isPinned(tool, key, options)) continue;
    if ((given[key] ?? role) !== role) {
      throw new Refusal('role-pinned', t(`This server acts only as ${role}.`, `此服务只能以 ${role} 的身份操作。`));
    }
    input[key] = role;
  }
  if (toolRequiresOneOf && !toolRequiresOneOf.some((key) => given[key])) {
    throw new WrongCall(giveOneOf(toolRequiresOneOf));
  }
  return input;
}

/** Where the command line would name the flags that answer a refusal, this names the tool's parameters. */
export function errorFor(tool: Tool, refusal: Refusal, language: Language): object {
  const error = refusalJson(refusal, language);
  const flags: readonly string[] = refusal.flags?.match(/(?<=--)[a-z-]+/g) ?? [];
  const names = parametersOf(tool).flatMap(([key, parameter]) => (flags.includes(flagOf(key, parameter)) ? [key] : []));
  if (names.length === 0) return error;
  const hint = fill(t('Parameters: {names}.', '相关参数：{names}。'), { names: listOf(names) });
  return { ...error, message: `${error.message} ${localize(hint, language)}` };
}
