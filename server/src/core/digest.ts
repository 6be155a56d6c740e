import { crypto } from './runtime/libraries';

/** Returns the digest in lower-case hex. A string is digested as UTF-8. */
export function sha256(content: string | Uint8Array): string {
  return crypto.createHash('sha256').update(content).digest('hex');
}
