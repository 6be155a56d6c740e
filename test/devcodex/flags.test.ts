import { expect, test } from 'vitest';
import { workspace } from '../support/workspace';
import { WORKSPACE } from './fixtures';

const PLAN = ['plan', '--project', 'api', '--intent'];

// The editor and MCP show a refusal's message, and have no flags.
test.each([
  ['--project', ['config']],
  ['--workspace', ['init', 'devcodex']],
  ['--intent', ['plan']],
  ['--change', [...PLAN, 'fix']],
  ['--reason', [...PLAN, 'chat', '--full']],
  ['--select', [...PLAN, 'chat', '--select', 'nothing.md=why']],
  ['--unbound', ['load', 'README.md', '--project', 'api']],
])('only the command line advises %s', async (flag, args) => {
  const ws = workspace(WORKSPACE);
  for (const language of ['en', 'zh-CN']) {
    expect((await ws.json(...args, '--lang', language)).error.message).not.toMatch(/--\w/);
  }
  expect((await ws.run(...args)).stderr).toMatch(new RegExp(`^use: .*${flag}`, 'm'));
});
