/** What the child must not leave behind. */
import * as fs from 'node:fs';

const [FOLDER = '', PARENT_ID = ''] = process.argv.slice(2);

/** Made on first use. Our parent removes it. */
export function temporaryFolder(): string {
  fs.mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
  return FOLDER;
}

export function hasParent(): boolean {
  // Elsewhere an orphan gets a new parent. Windows keeps the old id.
  if (process.platform !== 'win32') return process.ppid === Number(PARENT_ID);
  try {
    return process.kill(Number(PARENT_ID), 0);
  } catch {
    return false;
  }
}

/** Our parent is gone, so nobody else will clean up after us. */
export function abandon(): void {
  try {
    fs.rmSync(FOLDER, { recursive: true, force: true, maxRetries: 5 });
  } finally {
    // On Windows, Node puts the processes that we start into a job that ends with us.
    process.kill(process.platform === 'win32' ? process.pid : -process.pid, 'SIGKILL');
  }
}
