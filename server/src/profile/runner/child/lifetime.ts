/** The child's temporary folder, and its exit when its parent is gone. */
import * as fs from 'node:fs';

const [FOLDER = '', PARENT_ID = ''] = process.argv.slice(2);

/** The child's temporary folder, made on first use. Our parent removes it. */
export function temporaryFolder(): string {
  fs.mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
  return FOLDER;
}

export function hasParent(): boolean {
  // On Unix an orphan gets a new parent id. Windows keeps the old one, so there the process itself is probed.
  if (process.platform !== 'win32') return process.ppid === Number(PARENT_ID);
  try {
    return process.kill(Number(PARENT_ID), 0);
  } catch {
    return false;
  }
}

/** Removes the temporary folder and kills our process group. With our parent gone, nobody else would. */
export function abandon(): void {
  try {
    fs.rmSync(FOLDER, { recursive: true, force: true, maxRetries: 5 });
  } finally {
    // On Windows, Node puts the processes that we start into a job that ends with us.
    process.kill(process.platform === 'win32' ? process.pid : -process.pid, 'SIGKILL');
  }
}
