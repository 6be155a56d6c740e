import assert from 'node:assert/strict';
import * as path from 'node:path';

/** In MB. `live` is what a full collection leaves on the heap. */
export interface Memory {
  readonly peak: number;
  readonly resident: number;
  readonly live: number;
}

/** Makes a Node process report its memory. */
export const PROBE_FLAGS = ['--expose-gc', '--require', path.join(__dirname, 'memoryProbe.cjs')];

export function reportedMemory(stderr: string): Memory {
  const json = /^memory (.*)$/m.exec(stderr)?.[1];
  assert.ok(json, `the process did not report its memory: ${stderr}`);
  return JSON.parse(json, (_, value) => (typeof value === 'number' ? value / 1e6 : value));
}
