/** Has NeuroBook compile profiles, in as few of its slow runs as its flags allow, and says which of them it loaded. */
import { compose, t } from '../../../core/language';
import type { OperationContext } from '../../../core/operation';
import { relative } from '../../../core/paths';
import { profilePathsIn } from '../../workspace/catalog';
import type { HostError } from '../../workspace/hostErrors';
import { placeOf } from '../../workspace/roots';
import { hostStatusOf } from '../../workspace/status';
import { STATUS_LABELS, statusReason } from '../../workspace/statusWords';
import { summaryOf } from '../../workspace/summary';
import { placeText, RunFailure } from '../failure';
import { checkHostImports } from './hostImports';
import { runHost, type HostRequest, type HostRun } from './hostRun';

const QUOTED_CHARACTERS = 2000;

/** An error of the host's that names the profile and no line. */
export class ThrownInHost extends RunFailure {}

export class HostCompiler {
  /** The one run for all profiles of a root, by root. It gives undefined where such a run would be in vain. */
  readonly #sharedRuns = new Map<string, Promise<HostRun | undefined>>();

  constructor(
    /** Every profile that the host is asked for. */
    private readonly requested: readonly string[],
    private readonly options: Pick<HostRequest, 'timeout'>,
    private readonly context: OperationContext,
  ) {}

  /** Resolves when the host has loaded the profile as it is now. Throws a `RunFailure` otherwise. */
  async compile(path: string, project: string | undefined): Promise<void> {
    const request = { ...this.options, path, project };
    const { root = '' } = placeOf(this.context.files, path);
    const siblings = profilePathsIn(this.context.files, root);
    // The host compiles one profile or a whole root. A root is compiled only if all of it was asked for.
    if (siblings.length > 1 && siblings.every((each) => this.requested.includes(each))) {
      const shared = this.#sharedRuns.get(root) ?? this.#compileRoot(request, siblings);
      this.#sharedRuns.set(root, shared);
      const run = await shared;
      const stoppedByAnother = !run || (run.errors.length > 0 && this.#errorsOf(path, run).length === 0);
      if (!stoppedByAnother) return this.#judge(path, run);
      if (this.#isLoaded(path)) return;
    }
    this.#judge(path, await runHost(request, this.context));
  }

  /** Compiles a whole root, unless we know of an error: one type error or refused import ends the host's run. */
  async #compileRoot(request: HostRequest, paths: readonly string[]): Promise<HostRun | undefined> {
    const diagnostics = await this.context.check(paths);
    if (diagnostics.some(({ severity }) => severity === 'error')) return undefined;
    try {
      for (const path of paths) checkHostImports(this.context.files, path);
    } catch (error) {
      if (error instanceof RunFailure) return undefined;
      throw error;
    }
    return runHost({ ...request, all: true }, this.context);
  }

  #isLoaded(path: string): boolean {
    return hostStatusOf(this.context.files, path).status === 'loaded';
  }

  #errorsOf(path: string, { errors }: HostRun): HostError[] {
    const { helpers } = summaryOf(this.context.files, path);
    return errors.filter((error) => error.path === path || helpers.includes(error.path));
  }

  #judge(path: string, run: HostRun): void {
    const [first, ...others] = this.#errorsOf(path, run);
    if (first) {
      const further = others.map(
        (each) => `${placeText(relative(this.context.cwd, each.path), each.line)}: ${each.message}`,
      );
      const Failure = first.line === null ? ThrownInHost : RunFailure;
      throw new Failure('host-failed', [...new Set([first.message, ...further])].join('\n'), first);
    }
    if (run.status !== 0) {
      const said = run.output.trim() && `\n${run.output.trim().slice(-QUOTED_CHARACTERS)}`;
      const text = t(
        `NeuroBook's compiler failed (${run.status}).${said}`,
        `NeuroBook 的编译器失败（${run.status}）。${said}`,
      );
      throw new RunFailure('host-failed', text, { path, line: null });
    }
    if (this.#isLoaded(path)) return;
    const status = hostStatusOf(this.context.files, path);
    const found = t(
      "NeuroBook's compiler ran, but did not load this profile:",
      'NeuroBook 的编译器已运行，但没有加载此 Profile：',
    );
    const text = compose((say) => `${say(found)} ${say(statusReason(status) ?? STATUS_LABELS[status.status])}`);
    throw new RunFailure('host-failed', text, { path, line: null });
  }
}
