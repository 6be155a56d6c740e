import * as path from 'node:path';
import * as vscode from 'vscode';
import { t, type CsfBox } from '../../../server/src/protocol';
import type { Host } from '../host';
import { choose } from './choices';

/** Opens the line at which an inbox is damaged, and offers its fixes. */
export async function showFix(host: Host, file: string, line: number): Promise<void> {
  await host.open(file, line);
  const options = { cwd: path.dirname(file) };
  const { message, fixes } = (await host.run('inbox mend', { file, line }, options)).result;
  if (fixes.length === 0) return void host.notify('info', message);
  const choices = fixes.map((value) => ({ value, label: value, detail: message }));
  const fix = await choose(host, t(`Mend line ${line}`, `修复第 ${line} 行`), choices, {
    mustAsk: true,
    staysOpen: true,
  });
  await host.run('inbox mend', { file, line, fix }, options);
}

/** Ends the command if a box of the root, or the named one, is damaged. The message has the way to its fix. */
export async function refuseIfDamaged(host: Host, root: string, box?: CsfBox): Promise<void> {
  for (const { file, damagedLine: line } of await host.lookup('csf.inboxes', { root, box })) {
    if (line === null) continue;
    const name = path.basename(file);
    const message = t(
      `Nothing can be written to ${name} until line ${line} is mended.`,
      `${name} 暂时无法写入，须先修复第 ${line} 行。`,
    );
    void host
      .notify('warning', message, t(`Mend Line ${line}`, `修复第 ${line} 行`))
      .then((pressed) => pressed && vscode.commands.executeCommand('agentContracts.csf.showFix', file, line));
    throw new vscode.CancellationError();
  }
}
