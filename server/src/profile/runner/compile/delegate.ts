/** Has NeuroBook compile a profile. Only it can make an artifact that it accepts, so we never write under `.compiled`. */
import { t } from '../../../core/language';
import type { OperationContext } from '../../../core/operation';
import { child } from '../../../core/paths';
import { COMPILED_FOLDER, placeOf } from '../../workspace/roots';
import { RunFailure } from '../failure';
import { errorOf } from '../process/endings';
import { ProcessTree } from '../process/processTree';
import { compileArguments, hostCommand } from './hostCommand';

/** The host also checks types, which takes far longer than a run of ours. */
const DEFAULT_TIMEOUT_SECONDS = 300;
const QUOTED_CHARACTERS = 2000;

export async function compileByHost(
  path: string,
  { project, timeout: timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }: { project?: string; timeout?: number },
  context: OperationContext,
): Promise<void> {
  const { files, signal } = context;
  const place = placeOf(files, path);
  const failure = (en: string, zh: string): RunFailure =>
    new RunFailure('host-failed', t(en, zh), { path, line: null });
  const command = hostCommand(compileArguments(files, place, path, project), process);
  if (!command) {
    throw failure(
      'A name with ", %, ! or ^ cannot be passed safely to profile.cmd. Rename the file or the project.',
      '含有 "、%、! 或 ^ 的名称无法安全地传给 profile.cmd。请重命名该文件或项目。',
    );
  }
  let tail = '';
  const print = (text: string): void => {
    tail = (tail + text).slice(-QUOTED_CHARACTERS);
    context.log(text);
  };
  const ending = await new ProcessTree(
    command.program,
    command.args,
    // A detached batch file would open a console window.
    {
      cwd: place.app,
      stdio: ['ignore', 'pipe', 'pipe'],
      windowsVerbatimArguments: true,
      detached: process.platform !== 'win32',
    },
    { timeoutSeconds, signal, print },
  ).ended;
  context.changed([child(place.root ?? place.app, COMPILED_FOLDER)]);
  if (ending.reason !== 'exited') {
    throw errorOf(ending, {
      code: 'host-failed',
      subject: t("NeuroBook's compiler", 'NeuroBook 的编译器'),
      path,
      timeoutSeconds,
    });
  }
  if (ending.status === 0) return;
  const said = tail.trim() && `\n${tail.trim()}`;
  throw failure(
    `NeuroBook's compiler failed (${ending.status}).${said}`,
    `NeuroBook 的编译器失败（${ending.status}）。${said}`,
  );
}
