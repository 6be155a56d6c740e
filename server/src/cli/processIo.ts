import * as fs from 'node:fs';
import { systemCode } from '../core/errors';
import { canonical } from '../core/paths';
import type { Io } from './terminal';

const DESCRIPTORS = { out: 1, err: 2 };

function streamOf(name: 'out' | 'err'): NodeJS.WriteStream {
  return name === 'out' ? process.stdout : process.stderr;
}

/** Setting up `process.stdout` takes a tenth of a short run, so a pipe or a file is written to directly. */
function output(name: 'out' | 'err'): { isTerminal: () => boolean; write: (text: string) => void } {
  let isTerminal: boolean | undefined;
  let usesStream = process.platform === 'win32';
  const asksTerminal = (): boolean =>
    (isTerminal ??=
      (usesStream || fs.fstatSync(DESCRIPTORS[name]).isCharacterDevice()) && streamOf(name).isTTY === true);
  const write = (text: string): void => {
    let rest = Buffer.from(text);
    try {
      while (!usesStream && rest.length > 0) rest = rest.subarray(fs.writeSync(DESCRIPTORS[name], rest));
    } catch (error) {
      // The reader has gone, as `head` does.
      if (systemCode(error) === 'EPIPE') return;
      if (systemCode(error) !== 'EAGAIN') throw error;
      usesStream = true;
    }
    if (rest.length === 0) return;
    if (streamOf(name).listenerCount('error') === 0) streamOf(name).on('error', () => undefined);
    streamOf(name).write(rest);
  };
  return { isTerminal: asksTerminal, write };
}

export function processIo(): Io {
  const streams = { out: output('out'), err: output('err') };
  let controller: AbortController | undefined;
  return {
    cwd: canonical('.'),
    env: process.env,
    isTerminal: (name) => streams[name].isTerminal(),
    out: streams.out.write,
    err: streams.err.write,
    signal: () => {
      if (controller) return controller.signal;
      const created = (controller = new AbortController());
      for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => created.abort());
      return created.signal;
    },
  };
}
