import { canonical } from '../service/basics';
import type { Io } from './terminal';

function streamOf(name: 'out' | 'err'): NodeJS.WriteStream {
  const stream = name === 'out' ? process.stdout : process.stderr;
  if (stream.listenerCount('error') === 0) stream.on('error', ignoreClosedReader);
  return stream;
}

/** Ignores a broken pipe: a reader such as `head` closes it once it has seen enough. */
function ignoreClosedReader(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
}

export function processIo(): Io {
  let controller: AbortController | undefined;
  return {
    cwd: canonical('.'),
    env: process.env,
    isTerminal: (name) => streamOf(name).isTTY === true,
    input: async () => (await import('node:stream/consumers')).buffer(process.stdin),
    out: (text) => void streamOf('out').write(text),
    err: (text) => void streamOf('err').write(text),
    signal: () => {
      if (controller) return controller.signal;
      const created = (controller = new AbortController());
      for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => created.abort());
      return created.signal;
    },
  };
}
