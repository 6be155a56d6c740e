import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import * as vscode from 'vscode';
import { CSF_FAULT, FAULTS } from '../../support/oneFaultEach';
import { eventually, ourDiagnostics, ruleOf, setText, uriOf } from './editor';

const extension = vscode.extensions.getExtension('agent-contracts.agent-contracts')!;
const expectRules = (file: string, rules: string[]) =>
  eventually(() => assert.deepEqual(ourDiagnostics(uriOf(file)).map(ruleOf), rules));

describe('the extension', () => {
  it('activates by itself, and shows for closed files what the command line reports', async () => {
    const options = {
      cwd: uriOf('.').fsPath,
      encoding: 'utf8',
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    } as const;
    const { stdout } = spawnSync(
      process.execPath,
      [`${extension.extensionPath}/dist/cli.js`, 'check', '--json', '--lang', 'en'],
      options,
    );
    const wanted = JSON.parse(stdout).diagnostics.map(
      ({ file, line, column, rule, message }) => `${file}:${line}:${column} ${rule} ${message}`,
    );
    assert.ok(wanted.some((finding) => finding.startsWith('examples/')));
    await eventually(() => {
      const shown = vscode.languages.getDiagnostics().flatMap(([uri]) =>
        ourDiagnostics(uri).map((each) => {
          const { line, character } = each.range.start;
          return `${vscode.workspace.asRelativePath(uri)}:${line + 1}:${character + 1} ${ruleOf(each)} ${each.message}`;
        }),
      );
      assert.deepEqual(shown.sort(), wanted.sort());
    });
  });

  it('registers every command that it declares', async () => {
    const known = await vscode.commands.getCommands();
    assert.deepEqual(
      extension.packageJSON.contributes.commands.filter(({ command }) => !known.includes(command)),
      [],
    );
  });

  it('leaves each document in its own language', async () => {
    const documents = await Promise.all(FAULTS.map(({ file }) => vscode.workspace.openTextDocument(uriOf(file))));
    assert.deepEqual(
      documents.map(({ languageId }) => languageId),
      ['json', 'markdown', 'typescriptreact'],
    );
  });

  for (const { file, files, rule, fixed } of FAULTS) {
    it(`fixes ${rule} in unsaved text, and undo brings it back`, async () => {
      const { document } = await vscode.window.showTextDocument(uriOf(file));
      await expectRules(file, [rule]);
      const fix = await eventually(async () => {
        const { range } = ourDiagnostics(document.uri)[0];
        const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
          'vscode.executeCodeActionProvider',
          document.uri,
          range,
        );
        return actions.find((action) => action.isPreferred)?.command ?? assert.fail('no fix yet');
      });
      await vscode.commands.executeCommand(fix.command, ...(fix.arguments ?? []));
      assert.equal(document.getText(), fixed);
      await expectRules(file, []);
      await vscode.commands.executeCommand('undo');
      await expectRules(file, [rule]);
      assert.equal(document.getText(), files[file]);
    });
  }

  it('applies the safe fixes on save', async () => {
    const onSave = { 'source.fixAll.agentContracts': 'explicit' };
    await vscode.workspace
      .getConfiguration('editor')
      .update('codeActionsOnSave', onSave, vscode.ConfigurationTarget.Global);
    const { document } = await vscode.window.showTextDocument(uriOf(CSF_FAULT.file));
    await setText(document, `${CSF_FAULT.files[CSF_FAULT.file]}\n后记\n`);
    await document.save();
    assert.equal(
      new TextDecoder().decode(await vscode.workspace.fs.readFile(document.uri)),
      `${CSF_FAULT.fixed}\n后记\n`,
    );
  });

  it('follows a file that is created, moved with its folder and deleted', async () => {
    await vscode.workspace.fs.writeFile(
      uriOf('甲 100%/cos-context.md'),
      new TextEncoder().encode(CSF_FAULT.files[CSF_FAULT.file]),
    );
    await expectRules('甲 100%/cos-context.md', [CSF_FAULT.rule]);
    await vscode.workspace.fs.rename(uriOf('甲 100%'), uriOf('乙#2'));
    await expectRules('乙#2/cos-context.md', [CSF_FAULT.rule]);
    await expectRules('甲 100%/cos-context.md', []);
    await vscode.workspace.fs.delete(uriOf('乙#2'), { recursive: true });
    await expectRules('乙#2/cos-context.md', []);
  });

  it('completes agent-contracts.json, and reports its faults once', async () => {
    await vscode.commands.executeCommand('agentContracts.openSettingsFile');
    const { document } = vscode.window.activeTextEditor!;
    await setText(document, '{\n  // ours\n  "rules": { "csf/wrong-inbox": "of", "" : "off" },\n}\n');
    await eventually(async () => {
      const position = document.positionAt(document.getText().indexOf('"" :') + 1);
      const { items } = await vscode.commands.executeCommand<vscode.CompletionList>(
        'vscode.executeCompletionItemProvider',
        document.uri,
        position,
      );
      assert.ok(items.some(({ label }) => label === 'csf/body-missing'));
      assert.deepEqual(vscode.languages.getDiagnostics(document.uri).map(ruleOf), [
        'core/invalid-settings',
        'core/invalid-settings',
      ]);
    });
    await setText(document, '{}\n');
    await document.save();
  });

  if (process.platform !== 'win32') {
    it('comes back after the server is killed, with the unsaved text', async () => {
      const { document } = await vscode.window.showTextDocument(uriOf(CSF_FAULT.file));
      await expectRules(CSF_FAULT.file, []);
      process.kill(
        Number(execFileSync('pgrep', ['-P', String(process.pid), '-f', 'cli.js lsp'], { encoding: 'utf8' })),
        'SIGKILL',
      );
      await setText(document, CSF_FAULT.files[CSF_FAULT.file]);
      await expectRules(CSF_FAULT.file, [CSF_FAULT.rule]);
    });
  }
});
