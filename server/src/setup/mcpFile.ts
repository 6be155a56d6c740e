/** Our server in a host's MCP file, which is JSON or TOML. */
import { isDeepStrictEqual } from 'node:util';
import { propertyAt, valueOf } from '../core/json/document';
import { t } from '../core/language';
import { toml } from '../core/runtime/libraries';
import type { Span } from '../core/text/textFile';
import { isRecord } from '../core/values';
import { settingsInvalid } from './invalid';
import { JsonSettings } from './jsonSettings';
import { withoutParagraph, withParagraph } from './paragraphs';

const NAME = 'agent-contracts';
const JSON_KEY = 'mcpServers';
const TOML_KEY = 'mcp_servers';
/** Our table or one below it, up to its last line that is neither blank nor a comment. */
const TOML_TABLE = /^\[mcp_servers\.["']?agent-contracts["']?(\..*)?\].*(?:(?:\n[ \t]*(?:#.*)?)*\n[ \t]*[^\s#[].*)*/gm;

interface Server {
  readonly command: string;
  readonly args: readonly string[];
}

/** `words` start the program. What a user put after `mcp`, such as `--as dev`, stays. Undefined when nothing changes. */
function serverAfter(
  existing: unknown,
  [command = '', ...words]: readonly string[],
  folders: readonly string[],
): Server | undefined {
  if (existing === undefined) return { command, args: [...words, 'mcp', ...folders] };
  if (!isRecord(existing) || typeof existing.command !== 'string' || !Array.isArray(existing.args)) return undefined;
  const old = existing.args.map(String);
  if (!old.includes('mcp')) return undefined;
  const args = [...words, ...old.slice(old.indexOf('mcp'))];
  return command === existing.command && isDeepStrictEqual(args, old) ? undefined : { command, args };
}

function withJsonServer(name: string, text: string, words: readonly string[], folders: readonly string[]): string {
  let settings = new JsonSettings(name, text);
  const existing = settings.find('object', JSON_KEY, NAME);
  const server = serverAfter(existing && valueOf(existing), words, folders);
  if (!server) return text;
  for (const [key, value] of Object.entries(server)) {
    const node = propertyAt(settings.root, JSON_KEY, NAME, key)?.value;
    if (node) settings = settings.replacing(node, value);
  }
  return settings.adding({ [JSON_KEY]: { [NAME]: server } }).text;
}

function withoutJsonServer(name: string, text: string): string {
  const settings = new JsonSettings(name, text);
  const property = propertyAt(settings.root, JSON_KEY, NAME);
  if (!property) return text;
  const after = settings.removing(property.node).text;
  return after.trim() === '{}' ? '' : after;
}

/** Our server's table, and all that the file holds beside it. */
function readToml(name: string, text: string): { ours: unknown; rest: unknown } {
  try {
    const { [TOML_KEY]: servers = {}, ...rest } = toml.parse(text, { integersAsBigInt: 'asNeeded' });
    const { [NAME]: ours, ...others } = servers as Record<string, unknown>;
    return { ours, rest: [rest, others] };
  } catch (error) {
    if (!(error instanceof toml.TomlError)) throw error;
    throw settingsInvalid(name, error.line, t('it is not valid TOML', '它不是有效的 TOML'));
  }
}

function tomlTables(text: string): (Span & { readonly isInner: boolean })[] {
  return [...text.matchAll(TOML_TABLE)].map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    isInner: match[1] !== undefined,
  }));
}

/** The table is found by a pattern, so the parser must agree that the edit did what it should, and nothing else. */
function verified(name: string, before: string, after: string, isRight: (ours: unknown) => boolean): string {
  try {
    const { ours, rest } = readToml(name, after);
    if (isRight(ours) && isDeepStrictEqual(rest, readToml(name, before).rest)) return after;
  } catch {
    // Refused below, since the fault is in no line of the user's.
  }
  throw settingsInvalid(
    name,
    undefined,
    t(
      `each server needs a table of its own, such as [${TOML_KEY}.${NAME}]`,
      `每个服务都应写成单独的表，例如 [${TOML_KEY}.${NAME}]`,
    ),
  );
}

function withTomlServer(name: string, text: string, words: readonly string[], folders: readonly string[]): string {
  const server = serverAfter(readToml(name, text).ours, words, folders);
  if (!server) return text;
  const command = `command = ${JSON.stringify(server.command)}`;
  const args = `args = [${server.args.map((word) => JSON.stringify(word)).join(', ')}]`;
  const table = tomlTables(text).find(({ isInner }) => !isInner);
  const updated = ({ start, end }: Span): string =>
    text.slice(0, start) +
    text
      .slice(start, end)
      .replace(/^command\s*=.*/m, () => command)
      .replace(/^args\s*=[^]*?\][ \t]*$/m, () => args) +
    text.slice(end);
  const after = table ? updated(table) : withParagraph(text, [`[${TOML_KEY}.${NAME}]`, command, args].join('\n'));
  return verified(name, text, after, (ours) => ours !== undefined && !serverAfter(ours, words, folders));
}

function withoutTomlServer(name: string, text: string): string {
  if (readToml(name, text).ours === undefined) return text;
  return verified(name, text, tomlTables(text).reduceRight(withoutParagraph, text), (ours) => ours === undefined);
}

export function withServer(name: string, text: string, words: readonly string[], folders: readonly string[]): string {
  return (name.endsWith('.toml') ? withTomlServer : withJsonServer)(name, text, words, folders);
}

/** Empty when the file held nothing else. */
export function withoutServer(name: string, text: string): string {
  return (name.endsWith('.toml') ? withoutTomlServer : withoutJsonServer)(name, text);
}
