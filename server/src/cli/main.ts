import { CommanderError } from 'commander';
import {
  harmlessLine,
  languageOf,
  localeLanguage,
  messageOf,
  Refusal,
  refusalJson,
  t,
  WrongCall,
} from '../service/basics';
import { flagsIn, type Flags } from './flags';
import { createProgram, wrongCallOf } from './program';
import { Terminal, type Io } from './terminal';

function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof CommanderError) return wrongCallOf(error);
  const cause = messageOf(error);
  return new Refusal(
    'internal-error',
    t(`Agent Contracts failed: ${cause}. Please report it.`, `Agent Contracts 内部错误：${cause}。请向我们反馈。`),
  );
}

/** Runs one command line, and returns its exit status. */
export async function main(args: readonly string[], io: Io): Promise<number> {
  let terminal = new Terminal(io, localeLanguage(io.env));
  let flags: Flags = new Map();
  try {
    let program = await createProgram(args, terminal);
    flags = flagsIn(args, program);
    const language = languageOf(flags.get('--lang') ?? terminal.language);
    if (language !== terminal.language) {
      terminal = new Terminal(io, language);
      program = await createProgram(args, terminal);
    }
    await program.parseAsync(args, { from: 'user' });
    return terminal.exitCode;
  } catch (error) {
    if (error instanceof CommanderError && /^commander\.(help|version)/.test(error.code)) return error.exitCode && 2;
    if (io.env.AGENT_CONTRACTS_DEBUG && error instanceof Error) terminal.warn(error.stack ?? '');
    const refusal = asRefusal(error);
    const isWrongCall = refusal instanceof WrongCall;
    if (flags.has('--json') || flags.get('--format') === 'json') {
      terminal.printJson({ error: refusalJson(refusal, terminal.language) });
    } else {
      // Keep the line break before Commander's suggestion. In our own refusals, a break can only come from a name.
      const message =
        error instanceof CommanderError ? terminal.say(refusal.text) : harmlessLine(terminal.say(refusal.text));
      terminal.warn(`${terminal.say(t('error: ', '错误：'))}${message}${isWrongCall ? '' : ` [${refusal.code}]`}`);
      if (refusal.flags) terminal.warn(`${terminal.say(t('use: ', '用法：'))}${refusal.flags}`);
    }
    return isWrongCall ? 2 : 1;
  } finally {
    terminal.clearProgress();
  }
}
