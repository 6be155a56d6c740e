/** The deadline of a process that must end on time, such as a hook. Work that no timer can interrupt checks it. */
import { runInNewContext } from 'node:vm';

/** In milliseconds since the process started. */
let deadline = Infinity;

export function setDeadline(sinceStartMs: number): void {
  deadline = sinceStartMs;
}

export function deadlineMs(): number {
  return deadline;
}

/** The time until the deadline. It is at least 1, because Node reads a time limit of 0 as no limit. */
export function timeLeftMs(): number {
  return Math.max(1, Math.ceil(deadline - process.uptime() * 1000));
}

export function isPastDeadline(): boolean {
  return process.uptime() * 1000 >= deadline - 1;
}

/** Runs synchronous work, and throws at the deadline. Whatever the work was changing is then unusable. */
export function untilDeadline(work: () => void): void {
  if (deadline === Infinity) work();
  else runInNewContext('work()', { work }, { timeout: timeLeftMs() });
}

/** Waits for work, and throws at the deadline. The work goes on, so the process should then end. */
export async function beforeDeadline<T>(work: Promise<T>): Promise<T> {
  if (deadline === Infinity) return work;
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error('The deadline has passed.')), timeLeftMs());
  });
  return Promise.race([work, expiry]).finally(() => clearTimeout(timer));
}
