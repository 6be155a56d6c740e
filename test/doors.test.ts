import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { LspClient } from './support/lspClient';
import { mcpClient } from './support/mcpClient';
import { CLI, ROOT } from './support/workspace';

const EXAMPLES = `${ROOT}/examples`;
const SEVERITIES = ['error', 'warning', 'info', 'hint'];

// The fourth door is held against the command line in `editor/suite/`.
test.for(['en', 'zh-CN'])(
  'the command line, LSP and MCP report the same of the examples, in %s',
  async (language, { onTestFinished }) => {
    const { diagnostics } = JSON.parse(
      spawnSync(process.execPath, [CLI, 'check', '--json', '--lang', language], { cwd: EXAMPLES, encoding: 'utf8' })
        .stdout,
    );
    const families = diagnostics.filter(({ severity }) => severity === 'error').map(({ rule }) => rule.split('/')[0]);
    expect(new Set(families)).toEqual(new Set(['csf', 'devcodex', 'profile']));

    expect((await (await mcpClient(EXAMPLES, '--lang', language)).call('check')).diagnostics).toEqual(diagnostics);

    const editor = await LspClient.start(EXAMPLES, { params: { locale: language } });
    onTestFinished(async () => void (await editor.stop()));
    await editor.settled();
    const shown = [...editor.shown].flatMap(([uri, list]) =>
      list.map(({ range: { start, end }, code, severity, message }) => ({
        ...{ file: editor.name(uri), line: start.line + 1, column: start.character + 1 },
        ...{
          endLine: end.line + 1,
          endColumn: end.character + 1,
          rule: code,
          severity: SEVERITIES[severity! - 1],
          message,
        },
      })),
    );
    expect(diagnostics).toMatchObject(shown.sort((a, b) => (a.file === b.file ? 0 : a.file < b.file ? -1 : 1)));
  },
);
