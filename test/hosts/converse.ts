import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { fromNpm, PROGRAMS } from '../support/programs';
import type { Reply } from './modelApis';
import type { RealHost } from './realHosts';
import { scriptedModel } from './scriptedModel';

/** Only ends a hang. */
const TIME_LIMIT_MS = 300_000;

/** Runs one conversation of a real host in a project, and gives each request that the model was sent. */
export async function converse(host: RealHost, project: string, prompt: string, replies: readonly Reply[]) {
  const model = await scriptedModel(host.api, replies);
  // Codex refuses to set itself up in the temporary folder.
  const home = fs.mkdtempSync(path.join(PROGRAMS, 'home-'));
  try {
    for (const [name, text] of Object.entries(host.home(model.url, project))) {
      fs.mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
      fs.writeFileSync(path.join(home, name), text);
    }
    const child = spawn(path.join(fromNpm(host.spec), host.program), host.args(prompt), {
      cwd: project,
      env: {
        HOME: home,
        PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`,
        LANG: 'C.UTF-8',
        ...host.env(model.url),
      },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: TIME_LIMIT_MS,
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    const [status] = await once(child, 'close');
    if (status !== 0) throw new Error(`${host.spec} ended with ${status}:\n${output}`);
    return model.requests;
  } finally {
    model.close();
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}
