/** The entry of `dist/hook.js`. It reads its own arguments, so that a hook with nothing to do loads no more than that. */
import { parseArgs } from 'node:util';
import { beforeDeadline, EVENTS, HOST_NAMES, setDeadline } from '../service/agents';
import {
  alternatives,
  canonical,
  fill,
  harmless,
  languageOf,
  LANGUAGES,
  localeLanguage,
  localize,
  messageOf,
  t,
  WrongCall,
  type Language,
} from '../service/basics';
import { respond, type HookOptions } from './respond';

/** It leaves time to end within 5 seconds. */
const TIME_LIMIT_MS = 4700;
const HOOK_ROLES = ['cos', 'dev'];
const OPTIONS = { host: { type: 'string' }, as: { type: 'string' }, lang: { type: 'string' } } as const;

function chosen<Value extends string>(name: string, given: unknown, values: readonly Value[]): Value {
  const value = values.find((each) => each.toLowerCase() === String(given).toLowerCase());
  if (value !== undefined) return value;
  throw new WrongCall(
    fill(t('{name} must be {values}.', '{name} 应为 {values}。'), { name, values: alternatives(values) }),
  );
}

function optionsOf({ values, positionals }: ReturnType<typeof parseArgs>, language: Language): HookOptions {
  const unknown = Object.keys(values).find((name) => !Object.hasOwn(OPTIONS, name));
  if (unknown !== undefined) throw new WrongCall(t(`There is no option --${unknown}.`, `不存在选项 --${unknown}。`));
  if (values.lang !== undefined) chosen('--lang', values.lang, LANGUAGES);
  return {
    host: chosen('--host', values.host, HOST_NAMES),
    event: chosen('EVENT', positionals.slice(1).join(' '), EVENTS),
    role: values.as === undefined ? undefined : chosen('--as', values.as, HOOK_ROLES),
    language,
  };
}

async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** Windows PowerShell may pass our output through the console's code page, which only ASCII survives. */
function jsonOf(answer: object): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const json = JSON.stringify(answer);
  return process.platform === 'win32' ? json.replace(/[^ -~]/g, escape) : json;
}

/** Resolves when the text has left the process, or the host has stopped listening. */
function write(stream: NodeJS.WriteStream, line: string): Promise<unknown> {
  return new Promise((resolve) => stream.on('error', resolve).write(`${line}\n`, resolve));
}

/** Returns the exit status. Hosts read 2 as "block", so a wrong call gives 1. */
async function hook(args: string[]): Promise<number> {
  const parsed = parseArgs({ args, options: OPTIONS, strict: false });
  const language =
    typeof parsed.values.lang === 'string' ? languageOf(parsed.values.lang) : localeLanguage(process.env);
  let options: HookOptions;
  try {
    options = optionsOf(parsed, language);
  } catch (error) {
    const reason = error instanceof WrongCall ? error.text : messageOf(error);
    await write(process.stderr, harmless(localize(t('error: ', '错误：'), language) + localize(reason, language)));
    return 1;
  }
  try {
    setDeadline(TIME_LIMIT_MS);
    const answer = await respond(options, await beforeDeadline(readInput()), canonical('.'));
    if (answer) await write(process.stdout, jsonOf(answer));
  } catch (error) {
    // The agent's work goes on whatever happens here.
    if (process.env.AGENT_CONTRACTS_DEBUG) console.error(error);
  }
  return 0;
}

export async function start(): Promise<void> {
  // Work that was given up may still be running, and the input may never end.
  process.exit(await hook(process.argv.slice(2)));
}
