import { execSync } from 'node:child_process';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { HOST_NAMES, HOSTS } from '../../server/src/core/agents/hosts';
import { chooseLaunch, shellCommand } from '../../server/src/setup/launch';
import { CSF } from '../hooks/support';
import { CLI, ROOT, workspace, type Workspace } from '../support/workspace';

const ALL = HOST_NAMES.flatMap((host) => ['--host', host]);
const PLAIN = ['--command', 'agent-contracts'];
const init = (ws: Workspace, ...args: string[]) => ws.json('init', 'agents', ...args);

function contentsOf(ws: Workspace) {
  const names = (fs.readdirSync(ws.root, { recursive: true }) as string[]).sort();
  return Object.fromEntries(names.map((name) => [name, fs.statSync(ws.path(name)).isFile() ? ws.read(name) : null]));
}

const THEIRS = {
  '.claude/settings.json': `{
\t// Ours.
\t"hooks": {
\t\t"Stop": [
\t\t\t{"hooks": [{"type": "command", "command": "other hook --host claude stop"}]} // DevCodex
\t\t],
\t\t"PreToolUse": [ /* none yet */ ]
\t},
\t"model": "x",
}
`,
  '.mcp.json': '{"mcpServers":{"db":{"command":"db"}}}',
  '.codex/config.toml': '# Mine.\nmodel = "x"\n\n[mcp_servers.db]\ncommand = "db" # local',
  '.gemini/settings.json': '{\n    "theme": "暗色"\n}\n',
  '.cursor/hooks.json': '{"version": 1, "hooks": {"stop": [{"command": "./audit.sh"}]}}\n',
  'CLAUDE.md': 'Use tabs.',
  'AGENTS.md': '# 规则\n\n```\n<!-- agent-contracts:start -->\n```\n\n',
};

afterEach(() => void vi.unstubAllEnvs());

describe('the files', () => {
  test.each([
    ['as written', (text: string) => text],
    ['with CRLF and a byte-order mark', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ])("%s, a user's are kept, a second run changes nothing, and removal gives back every byte", async (_, saved) => {
    const ws = workspace({
      ...CSF,
      ...Object.fromEntries(Object.entries(THEIRS).map(([name, text]) => [name, saved(text)])),
    });
    const before = contentsOf(ws);
    const dry = await init(ws, ...ALL, ...PLAIN, '--dry-run');
    expect(contentsOf(ws)).toEqual(before);
    expect(await init(ws, ...ALL, ...PLAIN)).toEqual({ ...dry, dryRun: false });
    expect(await ws.findings()).toEqual([]);
    for (const host of HOST_NAMES) {
      const { hookFile, mcpFile, instructionFile, dialect } = HOSTS[host];
      const read = (name: string) => ws.read(name).replace(/^\uFEFF/, '');
      const { hooks } = parseJsonc(read(hookFile));
      for (const [event, name] of Object.entries(dialect.events))
        expect(JSON.stringify(hooks[name])).toContain(`"agent-contracts hook --host ${host} ${event}`);
      const servers = host === 'codex' ? parseToml(read(mcpFile)).mcp_servers : parseJsonc(read(mcpFile)).mcpServers;
      expect(servers['agent-contracts']).toMatchObject({
        command: 'agent-contracts',
        args: expect.arrayContaining(['mcp']),
      });
      expect(read(instructionFile)).toContain('inbox send');
      expect(read(instructionFile)).not.toMatch(/DevCodex|NeuroBook/);
    }
    expect((await init(ws, ...ALL, ...PLAIN)).changed).toEqual([]);
    await init(ws, ...ALL, '--remove');
    expect(contentsOf(ws)).toEqual(before);
  });

  test('another command replaces ours, and keeps the role that a user added', async () => {
    const ws = workspace(CSF);
    await init(ws, '--host', 'codex', '--command', 'node "/my tools/cli.js"');
    ws.write({
      '.codex/hooks.json': ws.read('.codex/hooks.json').replace('codex start', 'codex start --as dev'),
      '.codex/config.toml': `${ws.read('.codex/config.toml').replace('"mcp"', '"mcp", "--as", "dev"')}\n# Theirs.\n[other]\nx = 1\n`,
    });
    expect(ws.read('.codex/config.toml')).toContain('args = ["/my tools/cli.js", "mcp", "--as", "dev"]');
    await init(ws, ...PLAIN);
    expect(ws.read('.codex/hooks.json').match(/"command": "[^"]* (start|stop).*"/g)).toEqual([
      '"command": "agent-contracts hook --host codex start --as dev"',
      '"command": "agent-contracts hook --host codex stop"',
    ]);
    expect(ws.read('.codex/config.toml')).toContain('command = "agent-contracts"\nargs = ["mcp", "--as", "dev"]');
    await init(ws, '--remove');
    expect(ws.read('.codex/config.toml').trim()).toBe('# Theirs.\n[other]\nx = 1');
  });

  test('a block that another host reads stays, and a linked file gets one block', async () => {
    const ws = workspace({ ...CSF, 'AGENTS.md': 'Mine.\n' });
    fs.symlinkSync('AGENTS.md', ws.path('CLAUDE.md'));
    await init(ws, ...PLAIN);
    await init(ws, '--host', 'codex', '--remove');
    expect(ws.read('AGENTS.md').match(/agent-contracts:start/g)).toHaveLength(1);
    await init(ws, '--host', 'claude', '--remove');
    expect([ws.read('AGENTS.md'), fs.readlinkSync(ws.path('CLAUDE.md'))]).toEqual(['Mine.\n', 'AGENTS.md']);
  });

  test('an unknown host is a wrong call that names the flag and the hosts', async () => {
    const { stderr } = await workspace(CSF).run('init', 'agents', '--host', 'claude', '--host', 'vim');
    expect(stderr).toContain('--host must be one of "claude"');
  });

  test('with no host named it takes those in use, and the file that it made for one is no sign of another', async () => {
    const ws = workspace({
      ...CSF,
      '.cursor/rules/a.mdc': '',
      'GEMINI.md': '',
      '.github/workflows/ci.yml': '',
      'src/a.ts': '',
      '.git/HEAD': '',
    });
    const first = JSON.parse((await ws.runIn('src', 'init', 'agents', ...PLAIN, '--json')).stdout);
    expect(first).toMatchObject({ hosts: ['gemini', 'cursor'], changed: expect.arrayContaining(['../AGENTS.md']) });
    expect(await init(ws, ...PLAIN)).toMatchObject({ hosts: ['gemini', 'cursor'], changed: [] });
  });

  test('it says what the user must still do', async () => {
    expect((await workspace().run('init', 'agents', '--host', 'codex', ...PLAIN)).stdout).toContain(
      'Codex: trust the project',
    );
  });
});

describe('refusals', () => {
  test.each([
    ['.gemini/settings.json', '{\n"a"：1}', '.gemini/settings.json:2'],
    ['.cursor/hooks.json', '[]', 'one JSON object'],
    ['.cursor/hooks.json', '{"hooks": {"stop": {}}}', 'hooks.stop must be a list'],
    ['.cursor/mcp.json', '{"mcpServers": []}', 'mcpServers must be an object'],
    ['.codex/config.toml', 'a = 1\nb =\n', 'config.toml:2'],
    ['.codex/config.toml', 'mcp_servers = { db = { command = "db" } }\n', 'a table of its own'],
    ['GEMINI.md', 'Mine.\n<!-- agent-contracts:start -->\nAlso mine.\n', 'GEMINI.md:2'],
    ['.cursor', 'a file', 'its folder'],
  ])('%s with %j changes no file', async (name, text, cause) => {
    const ws = workspace({ ...CSF, [name]: text });
    const before = contentsOf(ws);
    expect((await init(ws, ...ALL)).error).toMatchObject({
      code: 'settings-invalid',
      message: expect.stringContaining(cause),
    });
    expect(contentsOf(ws)).toEqual(before);
  });

  test('with no host, in the home folder, and through a link that leaves the project', async () => {
    const ws = workspace({ ...CSF, '../elsewhere/settings.json': '{}' });
    expect((await init(ws)).error.code).toBe('host-required');
    fs.symlinkSync('../elsewhere', ws.path('.claude'));
    expect((await init(ws)).error.code).toBe('outside-project');
    vi.stubEnv('HOME', ws.root);
    expect((await init(ws, '--host', 'codex')).error.code).toBe('home-folder');
    expect([ws.read('../elsewhere/settings.json'), ws.exists('CLAUDE.md')]).toEqual(['{}', false]);
  });
});

describe('the default command', () => {
  const PROJECT = "我的 project's $HOME";
  const BARE_PATH = `${path.dirname(process.execPath)}:/usr/bin:/bin`;

  /** Sets up Claude by a real process, and gives a function that runs its start hook in a subfolder. */
  function setUp(ws: Workspace, cli: string, PATH = BARE_PATH) {
    ws.write({
      [`${PROJECT}/dev-context.md`]: CSF['dev-context.md'],
      [`${PROJECT}/agent-contracts.json`]: '{}',
      [`${PROJECT}/src/a.ts`]: '',
    });
    const options = { cwd: ws.path(`${PROJECT}/src`), env: { PATH }, encoding: 'utf8', stdio: 'pipe' } as const;
    execSync(`node '${cli}' init agents --host claude`, options);
    const { command } = JSON.parse(ws.read(`${PROJECT}/.claude/settings.json`)).hooks.SessionStart[0].hooks[0];
    return { command, start: () => execSync(command, { ...options, input: '{"session_id": "a"}' }) };
  }

  test("it is the project's own install, with no path of this machine", () => {
    const ws = workspace({ [`${PROJECT}/node_modules/.keep`]: '' });
    fs.symlinkSync(ROOT, ws.path(`${PROJECT}/node_modules/agent-contracts`));
    const { command, start } = setUp(ws, CLI);
    expect(command).not.toContain(ws.root);
    expect(start()).toContain('npx --no-install agent-contracts inbox send');
  });

  test('else the one on the PATH', () => {
    const ws = workspace({ '../bin/.keep': '' });
    fs.symlinkSync(CLI, ws.path('../bin/agent-contracts'));
    const { command, start } = setUp(ws, CLI, `${ws.path('../bin')}:${BARE_PATH}`);
    expect(command).toBe('agent-contracts hook --host claude start');
    expect(start()).toContain('inbox send');
  });

  test('else a launcher, which finds the next version of the extension', () => {
    const ws = workspace();
    const version = (number: string) => ws.path(`../扩展 folder/agent-contracts.agent-contracts-${number}`);
    for (const name of ['cli.js', 'hook.js', 'main.js'])
      fs.cpSync(`${ROOT}/dist/${name}`, `${version('0.9.0')}/dist/${name}`);
    fs.symlinkSync(`${ROOT}/dist/lib`, `${version('0.9.0')}/dist/lib`);
    const { start } = setUp(ws, `${version('0.9.0')}/dist/cli.js`);
    fs.renameSync(version('0.9.0'), version('0.10.0'));
    const told = JSON.parse(start()).hookSpecificOutput.additionalContext;
    const advised = /`(sh .* check \.\.)`/.exec(told)![1];
    expect(execSync(advised, { cwd: ws.path(`${PROJECT}/src`), encoding: 'utf8', env: { PATH: BARE_PATH } })).toMatch(
      /2 files/,
    );
  });

  test('a launcher that is gone, as in a new clone, blocks nothing, though sh then exits with 2', () => {
    const ws = workspace();
    const { start } = setUp(ws, CLI);
    fs.rmSync(ws.path(`${PROJECT}/.agent-contracts`), { recursive: true });
    expect(start()).toBe('');
  });

  test('on Windows, PowerShell is given a call, and the batch file spells no Chinese', () => {
    const env = { LOCALAPPDATA: 'C:\\Users\\张三\\AppData\\Local' };
    const machine = { isWindows: true, env, runtime: `${env.LOCALAPPDATA}\\Programs\\VS Code\\Code.exe` };
    const launch = chooseLaunch("D:/我的 project's", undefined, machine);
    const command = "& 'D:/我的 project''s/.agent-contracts/bin/agent-contracts.cmd' hook ; exit 0";
    expect(HOSTS.claude.hookEntry(shellCommand(launch, HOSTS.claude, 'hook', machine))).toMatchObject({
      hooks: [{ command, shell: 'powershell' }],
    });
    expect(launch.words(HOSTS.claude)).toEqual([
      'cmd',
      '/d',
      '/c',
      'call',
      "D:\\我的 project's\\.agent-contracts\\bin\\agent-contracts.cmd",
    ]);
    expect(launch.files!['.agent-contracts/bin/agent-contracts.cmd']).toContain(
      'set "runtime=%LOCALAPPDATA%\\Programs\\VS Code\\Code.exe"\r\n',
    );
  });
});
