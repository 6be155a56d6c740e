/** Two adjustments to Node, without which the child could not simply be killed once it has answered. */
import { childProcess } from '../../../core/runtime/libraries';

interface PipeStream {
  readonly _handle?: { setBlocking?(isBlocking: boolean): void };
}

/**
 * Makes stdout and stderr blocking. Otherwise Node queues what a full pipe does not take, which is lost with the
 * process and lets a printing loop fill memory. The streams are slow to set up, so this waits for their first use.
 */
export function printAtOnce(): void {
  for (const name of ['stdout', 'stderr']) {
    const original = Object.getOwnPropertyDescriptor(process, name);
    Object.defineProperty(process, name, {
      configurable: true,
      get() {
        const stream = original?.get?.call(process) as PipeStream;
        stream._handle?.setBlocking?.(true);
        return stream;
      },
    });
  }
}

/** Makes `spawn` ignore `detached`, since a detached process would leave our process group and outlive the run. */
export function keepChildrenInGroup(): void {
  const prototype = childProcess.ChildProcess.prototype as unknown as { spawn(options: object): unknown };
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    return spawn.call(this, { ...options, detached: false });
  };
}
