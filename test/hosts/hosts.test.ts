import { execFileSync } from 'node:child_process';
import { networkInterfaces } from 'node:os';
import { beforeAll, expect, test } from 'vitest';
import { HOST_NAMES } from '../../server/src/core/agents/hosts';
import { CLI, workspace } from '../support/workspace';
import { converse } from './converse';
import { REAL_HOSTS } from './realHosts';

const PROJECT = '我的 project';
const INBOX = '# 上下文\n\n## §收件箱\n';
const ENTRY = '\n<!-- @MSG:1 -->\nassign-Dev→CoS / 请确认接口命名\n内容：用 exportOrders。\n<!-- @/MSG:1 -->\n';

const countOf = (part: string, text: string) => text.split(part).length - 1;

beforeAll(() =>
  expect(Object.keys(networkInterfaces()), 'Run `npm run test:hosts`, which leaves only loopback.').toEqual(['lo']),
);

test.each(Object.entries(REAL_HOSTS))(
  '%s hears of a forbidden write and a broken sentinel, and not of a clean edit',
  async (_, host) => {
    const ws = workspace({ [`${PROJECT}/cos-context.md`]: INBOX + ENTRY, [`${PROJECT}/dev-context.md`]: INBOX });
    const project = ws.path(PROJECT);
    // All hosts are set up side by side, because some run the hooks of others too.
    execFileSync(
      process.execPath,
      [CLI, 'init', 'agents', ...HOST_NAMES.flatMap((name) => ['--host', name]), '--lang', 'en'],
      { cwd: project },
    );
    for (const args of [
      ['init', '-q'],
      ['add', '-A'],
      ['commit', '-qm', 'Start'],
    ])
      ws.git('-C', project, ...args);

    const requests = await converse(host, project, '阅读 cos-context.md，开局', [
      host.write(`${project}/design.md`, 'Export in pages.'),
      host.write(`${project}/src/app.ts`, 'export {};'),
      host.shell("sed -i 's|@/MSG:1|@/MSG:2|' cos-context.md"),
      { text: 'Done.' },
      { text: 'Done, as I said.' },
    ]);
    // One more would mean that the second stop was blocked too.
    expect(requests).toHaveLength(5);
    const [opening, afterCleanEdit, afterDenial, afterShell, afterStop] = requests;

    // The instruction block, the start hook, the brief, and the MCP server's instructions or tools.
    expect(opening).toContain('Mend what they report');
    expect(opening).toContain('They have 0 errors now');
    expect(opening).toContain('请确认接口命名');
    expect(opening).toMatch(/Agent Contracts checks the files|agent-contracts-inbox_list/);

    expect(ws.exists(`${PROJECT}/design.md`)).toBe(true);
    expect(countOf('[Agent Contracts]', afterCleanEdit)).toBe(countOf('[Agent Contracts]', opening));

    expect(afterCleanEdit).not.toContain('csf/write-forbidden');
    expect(afterDenial).toContain('csf/write-forbidden');
    expect(ws.exists(`${PROJECT}/src/app.ts`)).toBe(false);

    expect(afterDenial).not.toContain('csf/sentinel-mismatch');
    expect(countOf('cos-context.md:8 csf/sentinel-mismatch', afterShell)).toBe(1);

    expect(afterShell).not.toContain('still stand');
    expect(afterStop).toContain('Errors that you brought still stand');
  },
);
