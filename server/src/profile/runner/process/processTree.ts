/** A process that can be ended together with all that it started. */
import type { ChildProcess, SpawnOptions } from 'node:child_process';
import { StringDecoder } from 'node:string_decoder';
import { childProcess } from '../../../core/runtime/libraries';
import { MAX_OUTPUT_MIB } from '../childMessages';

/** The most output that is passed on. More would bury the result. */
const MAX_SHOWN_BYTES = 1024 * 1024;
/** How long we wait for the last output, in case a process that left the tree still holds the pipes. */
const DRAIN_MS = 250;
/** The longest delay that `setTimeout` takes. Above it, the timer fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export type Ending =
  | { readonly reason: 'exited'; readonly status: number | string }
  | { readonly reason: 'unstarted'; readonly cause: string }
  | { readonly reason: 'timeout' | 'flood' | 'memory' | 'cancelled' | 'finished' };

export interface Supervision {
  readonly timeoutSeconds: number;
  readonly signal: AbortSignal;
  /** Takes what the process prints. */
  print(text: string): void;
}

function killTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (process.platform === 'win32') {
    // `taskkill` is called by its full path, because Windows would look in the working folder first.
    const taskkill = `${process.env.SystemRoot ?? 'C:\\Windows'}\\System32\\taskkill.exe`;
    childProcess.spawnSync(taskkill, ['/pid', String(pid), '/T', '/F'], { windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The whole group has ended already.
  }
}

export class ProcessTree {
  readonly root: ChildProcess;
  /** Resolves with the first reason to end, once the processes are gone and their output is passed on. */
  readonly ended: Promise<Ending>;
  #ending: Ending | undefined;
  #timer: NodeJS.Timeout | undefined;
  #timeoutMs = MAX_TIMER_MS;

  /** Without `supervision`, call `supervise` before the process is given work. */
  constructor(program: string, args: readonly string[], options: SpawnOptions, supervision?: Supervision) {
    // A detached process leads a process group of its own, which can be killed as a whole.
    const root = (this.root = childProcess.spawn(program, args, { detached: true, windowsHide: true, ...options }));
    this.ended = new Promise((resolve) => {
      const settle = (): void => {
        clearTimeout(this.#timer);
        for (const stream of root.stdio) stream?.destroy();
        resolve(this.#ending ?? { reason: 'finished' });
      };
      root.on('error', ({ message }) => {
        this.end({ reason: 'unstarted', cause: message });
        settle();
      });
      root.on('exit', (code, killedBy) => {
        this.end({ reason: 'exited', status: code ?? killedBy ?? '' });
        clearTimeout(this.#timer);
        this.#timer = setTimeout(settle, DRAIN_MS);
      });
      root.on('close', settle);
    });
    if (supervision) this.supervise(supervision);
  }

  supervise(supervision: Supervision): void {
    const { signal, timeoutSeconds } = supervision;
    const cancel = (): void => this.end({ reason: 'cancelled' });
    this.#timeoutMs = Math.min(timeoutSeconds * 1000, MAX_TIMER_MS);
    this.restartTimer();
    this.#passOutput(supervision);
    signal.addEventListener('abort', cancel);
    void this.ended.then(() => signal.removeEventListener('abort', cancel));
    if (signal.aborted) cancel();
  }

  get hasEnded(): boolean {
    return this.#ending !== undefined;
  }

  /** Gives the process its whole time limit again. */
  restartTimer(): void {
    this.stopTimer();
    if (!this.hasEnded) this.#timer = setTimeout(() => this.end({ reason: 'timeout' }), this.#timeoutMs);
  }

  /** Stops the time limit, for a time in which the process only waits for us. */
  stopTimer(): void {
    if (!this.hasEnded) clearTimeout(this.#timer);
  }

  end(ending: Ending): void {
    if (this.#ending) return;
    this.#ending = ending;
    killTree(this.root);
    this.root.kill('SIGKILL');
  }

  #passOutput({ print }: Supervision): void {
    let bytes = 0;
    for (const stream of [this.root.stdout, this.root.stderr]) {
      const decoder = new StringDecoder();
      stream?.on('data', (chunk: Buffer) => {
        if (bytes < MAX_SHOWN_BYTES)
          print(decoder.write(chunk) + (bytes + chunk.length < MAX_SHOWN_BYTES ? '' : '\n[…]\n'));
        bytes += chunk.length;
        if (bytes > MAX_OUTPUT_MIB * 1024 * 1024) this.end({ reason: 'flood' });
      });
    }
  }
}
