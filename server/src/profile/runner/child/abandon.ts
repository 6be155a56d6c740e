import * as fs from 'node:fs';

export const [FOLDER = '', PARENT_ID = ''] = process.argv.slice(2);

/** Our parent is gone, so nobody else will clean up after us. */
export function abandon(): void {
  try {
    fs.rmSync(FOLDER, { recursive: true, force: true, maxRetries: 5 });
  } finally {
    // On Windows, Node puts the processes that we start into a job that ends with us.
    process.kill(process.platform === 'win32' ? process.pid : -process.pid, 'SIGKILL');
  }
}
