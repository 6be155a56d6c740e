import * as fs from 'node:fs';
import { Refusal, systemCode } from '../errors';
import { t } from '../language';
import { basename } from '../paths';

const WAIT_MS = 3000;
const STALE_MS = 30_000;

export function busy(path: string): Refusal {
  const name = basename(path);
  return new Refusal(
    'busy',
    t(
      `${name} is being changed by another writer, so nothing was written. Try again.`,
      `${name} 正被其他程序修改，本次未写入任何内容。请重试。`,
    ),
  );
}

function tryCreate(lock: string): boolean {
  try {
    fs.closeSync(fs.openSync(lock, 'wx'));
    return true;
  } catch (error) {
    // Windows answers EPERM while another process is still deleting the lock.
    const code = systemCode(error);
    if (code === 'EEXIST' || (code === 'EPERM' && process.platform === 'win32')) return false;
    throw error;
  }
}

function isStale(lock: string, staleMs: number): boolean {
  const stat = fs.lstatSync(lock, { throwIfNoEntry: false });
  // A lock dated in the future is stale too, or it would block its file until the clock gets there.
  return stat !== undefined && Math.abs(Date.now() - stat.mtimeMs) > staleMs;
}

/** Removes a stale lock while holding a second lock, so that no waiter removes the fresh lock of another. */
function removeIfStale(lock: string, staleMs: number): void {
  if (!isStale(lock, staleMs)) return;
  const turn = `${lock}.takeover`;
  if (isStale(turn, staleMs)) fs.rmSync(turn, { force: true });
  if (!tryCreate(turn)) return;
  try {
    if (isStale(lock, staleMs)) fs.rmSync(lock, { force: true });
  } finally {
    fs.rmSync(turn, { force: true });
  }
}

const held = new Set<string>();

/** The exit status that a shell reports for each signal. */
const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };
let isGuarded = false;

/**
 * A signal would end the process without releasing its locks. The listeners stay: a signal that came while one was
 * there, but is delivered after it has gone, would be lost.
 */
function releaseLocksOnExit(): void {
  if (isGuarded) return;
  isGuarded = true;
  // The server exits at once when its editor has gone, perhaps while waiting for that editor's answer.
  process.once('exit', () => {
    for (const lock of held) fs.rmSync(lock, { force: true });
  });
  for (const [signal, status] of Object.entries(SIGNALS)) {
    // Exits, unless another listener has taken the signal over to end its work in good order.
    process.prependListener(
      signal as NodeJS.Signals,
      () => process.listenerCount(signal) === 1 && process.exit(status),
    );
  }
}

/** Runs `work` while holding `<path>.lock`. One older than `staleMs` is taken over. */
export async function withLock<T>(path: string, work: () => Promise<T>, staleMs = STALE_MS): Promise<T> {
  const lock = `${path}.lock`;
  const deadline = Date.now() + WAIT_MS;
  releaseLocksOnExit();
  while (!tryCreate(lock)) {
    if (Date.now() > deadline) throw busy(path);
    removeIfStale(lock, staleMs);
    await new Promise((resolve) => setTimeout(resolve, 5 + Math.random() * 20));
  }
  held.add(lock);
  try {
    return await work();
  } finally {
    held.delete(lock);
    fs.rmSync(lock, { force: true });
  }
}
