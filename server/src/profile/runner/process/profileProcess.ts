/** Our end of the child that runs one profile. */
import * as fs from 'node:fs';
import type { Duplex } from 'node:stream';
import { messageOf } from '../../../core/errors';
import type { Files } from '../../../core/files/files';
import { t } from '../../../core/language';
import type { OperationContext } from '../../../core/operation';
import { dirname } from '../../../core/paths';
import { ProfileError } from '../../sdk/host';
import { placeOf } from '../../workspace/roots';
import { profileSettingsIn } from '../../workspace/settings';
import { summaryOf } from '../../workspace/summary';
import { bundleProfile, bundleWithSourceMap, type Bundle } from '../build/bundle';
import { locate } from '../build/locate';
import { RunFailure, type Location } from '../failure';
import { questionsAbout } from '../questions';
import { takeChild } from './children';
import { errorOf } from './endings';
import type { ProcessTree } from './processTree';
import {
  MAX_OUTPUT_MIB,
  type Commands,
  type FromChild,
  type LoadedProfile,
  type Questions,
  type Rendering,
  type RenderJob,
  type Site,
  type ToChild,
} from '../childMessages';

type Outcome = Extract<FromChild, { done: unknown } | { failed: unknown }>;

export class ProfileProcess {
  /** The profile's source files, and what it has read through us so far. */
  readonly read = new Set<string>();
  readonly #files: Files;
  readonly #cwd: string;
  readonly #folder: string;
  readonly #tree: ProcessTree;
  readonly #channel: Duplex;
  readonly #questions: Questions;
  #bundle: Bundle | undefined;
  #onOutcome: ((outcome: Outcome) => void) | undefined;

  private constructor(
    readonly path: string,
    readonly timeoutSeconds: number,
    /** Set for tests: the clock, the time zone and the locale are fixed, and stored settings are not read. */
    readonly isRepeatable: boolean,
    { files, signal, log, cwd }: OperationContext,
  ) {
    const place = placeOf(files, path);
    this.#files = files;
    this.#questions = questionsAbout(files, place, this.read);
    this.#cwd = files.kind(place.app) === 'directory' ? place.app : cwd;
    const { tree, channel, folder } = takeChild(isRepeatable);
    tree.supervise({ timeoutSeconds, signal, print: log });
    this.#tree = tree;
    this.#channel = channel;
    this.#folder = folder;
    this.#listen();
  }

  /** Runs `work` with a child for the profile. However that ends, no process and no temporary folder is left. */
  static async use<Result>(
    path: string,
    timeout: number | undefined,
    context: OperationContext,
    work: (child: ProfileProcess) => Promise<Result>,
    { isRepeatable = false } = {},
  ): Promise<Result> {
    const timeoutSeconds = timeout ?? profileSettingsIn(context.files, dirname(path)).timeoutSeconds;
    const child = new ProfileProcess(path, timeoutSeconds, isRepeatable, context);
    try {
      return await work(child);
    } finally {
      child.#tree.end({ reason: 'finished' });
      await child.#tree.ended;
      fs.rmSync(child.#folder, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  get hasEnded(): boolean {
    return this.#tree.hasEnded;
  }

  restartTimer(): void {
    this.#tree.restartTimer();
  }

  /** The profile's bundle. Throws until `load` has built it. */
  get bundle(): Bundle {
    if (!this.#bundle) throw new Error('The profile is not built yet.');
    return this.#bundle;
  }

  /**
   * Builds the profile, evaluates it and validates its definition. The child starts up during the build, which takes
   * about as long and does not count against the time limit.
   */
  async load(): Promise<LoadedProfile> {
    this.#tree.stopTimer();
    this.#bundle = await bundleProfile(this.#files, this.path);
    for (const source of this.#bundle.sources) this.read.add(source);
    this.#tree.restartTimer();
    return this.#command('load', {
      code: this.#bundle.code,
      cwd: this.#cwd,
      hasFixedClock: this.isRepeatable,
    }) as Promise<LoadedProfile>;
  }

  async render(job: RenderJob): Promise<Rendering> {
    const rendering = (await this.#command('render', job)) as Rendering;
    await this.#prepareToLocate(rendering.placeholders.map(({ site }) => site));
    return rendering;
  }

  async #prepareToLocate(sites: readonly Site[]): Promise<void> {
    if (this.bundle.sourceMap !== undefined || sites.every(({ stack }) => stack === undefined)) return;
    this.#tree.stopTimer();
    this.#bundle = await bundleWithSourceMap(this.#files, this.bundle);
    this.#tree.restartTimer();
  }

  async #command(command: keyof Commands, argument: unknown): Promise<unknown> {
    const answered = new Promise<Outcome>((resolve) => (this.#onOutcome = resolve));
    this.#send({ command, argument });
    const outcome = await Promise.race([answered, this.#tree.ended]);
    if ('done' in outcome) return outcome.done;
    const { path, timeoutSeconds } = this;
    const code = `${command}-failed` as const;
    if ('failed' in outcome && outcome.isFatal) this.#tree.end({ reason: 'finished' });
    if ('failed' in outcome) throw new RunFailure(code, outcome.failed, await this.#placeOfFailure(outcome.site));
    throw errorOf(outcome, { code, subject: t('The profile', 'Profile '), path, timeoutSeconds });
  }

  /** Where to show a failure. A fault of the definition as a whole is shown where the definition begins. */
  async #placeOfFailure(site: Site): Promise<Location> {
    await this.#prepareToLocate([site]);
    const { path } = this;
    const file = site.isDefinition ? this.#files.read(path) : undefined;
    if (!file) return locate(this.bundle, site);
    return { path, line: file.positionAt(summaryOf(this.#files, path).call.start).line + 1 };
  }

  #send(message: ToChild): void {
    this.#channel.write(`${JSON.stringify(message)}\n`);
  }

  #listen(): void {
    let pending = '';
    let bytes = 0;
    this.#channel.setEncoding('utf8').on('data', (chunk: string) => {
      const [first = '', ...rest] = chunk.split('\n');
      bytes += Buffer.byteLength(first);
      if (bytes > MAX_OUTPUT_MIB * 1024 * 1024) return this.#tree.end({ reason: 'flood' });
      pending += first;
      for (const next of rest) {
        this.#receive(pending);
        pending = next;
        bytes = Buffer.byteLength(next);
      }
    });
  }

  #receive(line: string): void {
    try {
      const message = JSON.parse(line) as FromChild;
      if ('outOfMemory' in message) return this.#tree.end({ reason: 'memory' });
      if (!('question' in message)) return this.#onOutcome?.(message);
      // JSON has turned an absent argument into null.
      const values = message.arguments.map((value) => value ?? undefined);
      this.#send({ answer: Reflect.apply(this.#questions[message.question], undefined, values) ?? null });
    } catch (error) {
      this.#send({ refused: error instanceof ProfileError ? error.text : t(messageOf(error), messageOf(error)) });
    }
  }
}
