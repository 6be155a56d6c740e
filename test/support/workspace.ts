import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { onTestFinished } from 'vitest';
import { main } from '../../server/src/cli/main';
import { FileStore } from '../../server/src/core/files/fileStore';
import { canonical, dirname, join } from '../../server/src/core/paths';

export type Fixture = Readonly<Record<string, string | Uint8Array>>;

export const ROOT = canonical('../..', __dirname);
/** The built command line, for tests that need a real process. */
export const CLI = `${ROOT}/dist/cli.js`;

/** A real folder with these files, which is removed when the test ends. */
export function workspace(fixture: Fixture = {}) {
  const scratch = canonical(fs.realpathSync(fs.mkdtempSync(`${tmpdir()}/agent-contracts-test-`)));
  const root = `${scratch}/work`;
  fs.mkdirSync(root);
  onTestFinished(() => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  const path = (name: string) => join(root, name);
  const write = (files: Fixture) => {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(path(name)), { recursive: true });
      fs.writeFileSync(path(name), content);
    }
  };
  /** Runs the command line in this process, in a folder of the workspace. */
  const runIn = async (folder: string, ...args: string[]) => {
    let stdout = '';
    let stderr = '';
    const status = await main(args, {
      cwd: path(folder),
      env: { LANG: 'C' },
      isTerminal: () => false,
      out: (text) => (stdout += text),
      err: (text) => (stderr += text),
      signal: () => new AbortController().signal,
    });
    return { status, stdout, stderr };
  };
  const run = (...args: string[]) => runIn('.', ...args);
  const json = async (...args: string[]) => JSON.parse((await run(...args, '--json')).stdout);
  write(fixture);
  return {
    root,
    path,
    write,
    run,
    runIn,
    /** Runs it with `--json`, and parses the output. */
    json,
    /** What `check` reports, each as `RULE FILE:LINE`. */
    findings: async (...args: string[]): Promise<string[]> =>
      (await json('check', ...args)).diagnostics.map((each) => `${each.rule} ${each.file}:${each.line}`),
    read: (name: string) => fs.readFileSync(path(name), 'utf8'),
    exists: (name: string) => fs.existsSync(path(name)),
    /** A fresh view of the files, as the engine has it. */
    files: () => new FileStore({ folders: [root] }),
    git: (...args: string[]) =>
      execFileSync(
        'git',
        ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'core.autocrlf=false', ...args],
        {
          cwd: root,
          encoding: 'utf8',
          stdio: 'pipe',
        },
      ),
  };
}

export type Workspace = ReturnType<typeof workspace>;

/** Settings for a workspace whose files are saved as GB18030. */
export const DECLARES_GB18030 = { 'agent-contracts.json': '{ "encoding": "gb18030" }\n' };
