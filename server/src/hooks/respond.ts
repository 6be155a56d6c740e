/** From a host's JSON to the answer for it. */
import * as fs from 'node:fs';
import {
  beforeDeadline,
  dialectOf,
  isPastDeadline,
  projectAround,
  realPath,
  type Dialect,
  type HookEvent,
  type HostName,
} from '../service/agents';
import { canonical, type Language } from '../service/basics';
import { Engine } from './engine';
import { HANDLERS, type Call } from './events';
import { parseObject, readInput } from './input';
import { RecordFile, type Conversation } from './record';

export interface HookOptions {
  readonly host: HostName;
  readonly event: HookEvent;
  readonly role?: string;
  readonly language: Language;
}

/** A project that is too large for a hook would otherwise cost every tool call the whole time limit, twice. */
const TIMEOUTS_BEFORE_PAUSE = 2;
const PAUSE_MS = 10 * 60 * 1000;

function answerOf(dialect: Dialect, event: HookEvent, text: string): object {
  if (event === 'before') return dialect.deny(text);
  return event === 'stop' ? dialect.block(text) : dialect.tell(text, dialect.events[event]);
}

async function handle({ event, role }: HookOptions, call: Call): Promise<string | undefined> {
  const { conversation } = call;
  if (Date.now() < (conversation.pausedUntil ?? 0)) return undefined;
  if (role !== undefined && role !== conversation.role?.name) {
    conversation.role = { name: role };
    conversation.roleCheck = undefined;
  }
  try {
    const text = await beforeDeadline(HANDLERS[event](call));
    conversation.timeouts = undefined;
    return text;
  } catch (error) {
    if (!isPastDeadline()) throw error;
    noteTimeout(conversation);
    return undefined;
  }
}

function noteTimeout(conversation: Conversation): void {
  conversation.timeouts = (conversation.timeouts ?? 0) + 1;
  if (conversation.timeouts >= TIMEOUTS_BEFORE_PAUSE) conversation.pausedUntil = Date.now() + PAUSE_MS;
}

/** Undefined when there is nothing to tell. `defaultCwd` serves when the input names none. */
export async function respond(
  options: HookOptions,
  inputText: string,
  defaultCwd: string,
): Promise<object | undefined> {
  const json = parseObject(inputText);
  if (!json) return undefined;
  const input = readInput(json);
  const cwd = realPath(canonical(input.cwd ?? '.', defaultCwd));
  if (!fs.existsSync(cwd)) return undefined;
  const engine = new Engine(projectAround(cwd), cwd, options.language);
  const record = new RecordFile(engine.project, input.sessionId);
  if (!record.exists && (await engine.families(await beforeDeadline(engine.search()))).length === 0) return undefined;
  const dialect = dialectOf(options.host, json);
  const showsPromptAnswers = !dialect.dropsPromptAnswers;
  const text = await record.update((conversation) =>
    handle(options, { conversation, engine, input, showsPromptAnswers }),
  );
  return text === undefined ? undefined : answerOf(dialect, options.event, text);
}
