/** The child's end of the pipe. It blocks, so the SDK can ask from synchronous code. */
import * as fs from 'node:fs';
import { ProfileError } from '../../sdk/host';
import { CHANNEL_FD, type FromChild, type Questions, type ToChild } from '../childMessages';
import { abandon } from './lifetime';

const LINE_FEED = 10;

/** Does one read or write, and returns its byte count. A closed pipe means that our parent is gone, so we exit. */
function transfer(step: () => number): number {
  let bytes = 0;
  try {
    bytes = step();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EINTR') return 0;
  }
  if (bytes === 0) abandon();
  return bytes;
}

export function send(message: FromChild): void {
  const line = Buffer.from(`${JSON.stringify(message)}\n`);
  for (let sent = 0; sent < line.length;) sent += transfer(() => fs.writeSync(CHANNEL_FD, line, sent));
}

/** Reads one message. Our parent sends no more until we reply, so a read never goes past the end of the line. */
export function receive(): ToChild {
  const chunks: Buffer[] = [];
  while (chunks.at(-1)?.at(-1) !== LINE_FEED) {
    const buffer = Buffer.allocUnsafe(128 * 1024);
    chunks.push(
      buffer.subarray(
        0,
        transfer(() => fs.readSync(CHANNEL_FD, buffer)),
      ),
    );
  }
  return JSON.parse(Buffer.concat(chunks).toString()) as ToChild;
}

export function ask<Name extends keyof Questions>(
  question: Name,
  ...values: Parameters<Questions[Name]>
): ReturnType<Questions[Name]> {
  send({ question, arguments: values });
  const reply = receive();
  if ('refused' in reply) throw new ProfileError(reply.refused);
  return ('answer' in reply ? reply.answer : undefined) as ReturnType<Questions[Name]>;
}
