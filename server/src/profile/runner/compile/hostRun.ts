/** Runs NeuroBook's compiler once. Only it can make an artifact that it accepts, so we never write in `.compiled`. */
import { t } from '../../../core/language';
import type { OperationContext } from '../../../core/operation';
import { child } from '../../../core/paths';
import { hostErrorsIn, plainOutput, type HostError } from '../../workspace/hostErrors';
import { COMPILED_FOLDER, placeOf } from '../../workspace/roots';
import { RunFailure } from '../failure';
import { errorOf } from '../process/endings';
import { ProcessTree } from '../process/processTree';
import { compileArguments, hostCommand, hostEnvironment, wrapperOf } from './hostCommand';

/** The host also checks types, which takes far longer than a run of ours. */
export const HOST_TIMEOUT_SECONDS = 300;

export interface HostRequest {
  readonly path: string;
  /** Compiles every profile in the root of `path`. */
  readonly all?: boolean;
  readonly project?: string;
  readonly timeout?: number;
}

export interface HostRun {
  readonly status: number | string;
  readonly output: string;
  readonly errors: readonly HostError[];
}

/** Runs the host's compiler. Throws when it could not be started, or did not end by itself. */
export async function runHost(request: HostRequest, context: OperationContext): Promise<HostRun> {
  const { path, timeout: timeoutSeconds = HOST_TIMEOUT_SECONDS } = request;
  const { files, signal } = context;
  const place = placeOf(files, path);
  const root = place.root ?? place.app;
  const command = hostCommand(wrapperOf(place, process), compileArguments(files, place, request), process);
  if (!command) {
    const text = t(
      'A name with ", %, ! or ^ cannot be passed safely to profile.cmd. Rename the file or the project.',
      '含有 "、%、! 或 ^ 的名称无法安全地传给 profile.cmd。请重命名该文件或项目。',
    );
    throw new RunFailure('host-failed', text, { path, line: null });
  }
  let printed = '';
  const ending = await new ProcessTree(
    command.program,
    command.args,
    {
      cwd: place.app,
      env: hostEnvironment(files, place, process),
      stdio: ['ignore', 'pipe', 'pipe'],
      windowsVerbatimArguments: true,
      // A detached batch file would open a console window.
      detached: process.platform !== 'win32',
    },
    { timeoutSeconds, signal, print: (text) => void (printed += text) },
  ).ended;
  context.changed([child(root, COMPILED_FOLDER)]);
  const output = plainOutput(printed);
  // What a failed run printed goes into its failures, and is not shown a second time.
  if (output !== '' && (ending.reason !== 'exited' || ending.status === 0)) context.log(output);
  if (ending.reason === 'exited')
    return { status: ending.status, output, errors: hostErrorsIn(output, place.app, root) };
  const subject = t("NeuroBook's compiler", 'NeuroBook 的编译器');
  throw errorOf(ending, { code: 'host-failed', subject, path, timeoutSeconds });
}
