import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { ALL_FAULTY_FILES, FAULTS } from '../support/oneFaultEach';
import { fromCondaForge } from '../support/programs';
import { CLI, ROOT, workspace } from '../support/workspace';

const CONFIGURATION = /```lua\n([^]*?)```/.exec(fs.readFileSync(`${ROOT}/docs/integrations.md`, 'utf8'))![1];

const SCRIPT = `
vim.cmd('filetype on')
vim.cmd.edit(vim.fn.fnameescape(arg[1]))
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end), 'no diagnostic came')
local found = vim.diagnostic.get(0)[1]
io.write(vim.json.encode({ rule = found.code, at = vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col) }))
vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end), 'the fix did not clear it')
vim.cmd.write()
`;

test.each(FAULTS)(
  'with the configuration of the docs, Neovim shows $rule and applies its fix',
  ({ file, rule, at, fixed }) => {
    const ws = workspace({ ...ALL_FAULTY_FILES, '../test.lua': CONFIGURATION + SCRIPT });
    fs.mkdirSync(ws.path('../bin'));
    fs.symlinkSync(CLI, ws.path('../bin/agent-contracts'));
    const env = {
      ...process.env,
      PATH: ws.path('../bin') + delimiter + process.env.PATH,
      XDG_STATE_HOME: ws.path('../state'),
    };
    const nvim = `${fromCondaForge('nvim')}/bin/nvim`;
    const found = JSON.parse(
      execFileSync(nvim, ['--headless', '--clean', '-l', '../test.lua', file], {
        cwd: ws.root,
        env,
        encoding: 'utf8',
        stdio: 'pipe',
      }),
    );
    expect(found.rule).toBe(rule);
    expect(found.at).not.toBe('');
    expect(at).toContain(found.at);
    expect(ws.read(file)).toBe(fixed);
  },
);
