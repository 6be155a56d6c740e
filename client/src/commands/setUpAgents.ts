import * as vscode from 'vscode';
import { HOST_NAMES, HOSTS, t, type HostName } from '../../../server/src/protocol';
import { Refused, type Host } from '../host';

const PREVIEW = vscode.Uri.from({ scheme: 'agent-contracts-changes', path: '/agents.diff' });
const APPLY = t('Apply', '应用');
const CANCEL = t('Cancel', '取消');
/** A button that does nothing. Without a button, a notification shows only its first line. */
const OK = t('OK', '知道了');

/** The read-only document that shows the changes before they are made. */
class Preview implements vscode.TextDocumentContentProvider {
  readonly #changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.#changed.event;
  #diff = '';

  provideTextDocumentContent(): string {
    return this.#diff;
  }

  async show(diff: string): Promise<void> {
    this.#diff = diff;
    this.#changed.fire(PREVIEW);
    await vscode.window.showTextDocument(PREVIEW);
  }

  async close(): Promise<void> {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(
      tabs.filter(({ input }) => input instanceof vscode.TabInputText && input.uri.scheme === PREVIEW.scheme),
    );
  }
}

/** The agents that the project uses. Empty on a refusal: it has none, or a broken one that the user may leave out. */
async function hostsInUse(host: Host, cwd: string): Promise<readonly HostName[]> {
  try {
    return (await host.run('init agents', { dryRun: true }, { cwd })).result.hosts;
  } catch (error) {
    if (error instanceof Refused) return [];
    throw error;
  }
}

async function pickHosts(host: Host, cwd: string): Promise<HostName[]> {
  const inUse = await hostsInUse(host, cwd);
  const items = HOST_NAMES.map((name) => ({
    name,
    label: HOSTS[name].title,
    description: HOSTS[name].hookFile,
    picked: inUse.includes(name),
  }));
  const picked = await vscode.window.showQuickPick(items, {
    canPickMany: true,
    ignoreFocusOut: true,
    title: host.say(t('For which agents?', '用于哪些 Agent？')),
    placeHolder: host.say(t('Tick at least one, then press OK.', '请至少勾选一个，再按“确定”。')),
  });
  return picked?.map(({ name }) => name) ?? [];
}

async function change(host: Host, preview: Preview, remove: boolean): Promise<void> {
  const cwd = await host.workingFolder();
  const hosts = cwd === undefined ? [] : await pickHosts(host, cwd);
  if (cwd === undefined || hosts.length === 0) return;
  const input = { host: hosts, remove };
  const {
    changed,
    diff = '',
    nextSteps,
  } = (await host.run('init agents', { ...input, dryRun: true, diff: true }, { cwd })).result;
  const steps = nextSteps.join(' ');
  if (changed.length === 0)
    return void host.notify('info', t(`Nothing needs changing. ${steps}`, `无需任何修改。${steps}`), OK);
  await preview.show(diff);
  const files = changed.length === 1 ? '1 file' : `${changed.length} files`;
  const question = t(
    `Nothing is changed yet. Apply these changes to ${files}?`,
    `尚未作任何修改。要把这些改动应用到 ${changed.length} 个文件吗？`,
  );
  const answer = await host.notify('info', question, APPLY, CANCEL);
  await preview.close();
  if (answer !== APPLY) return;
  const { unsaved } = await host.run('init agents', input, { cwd });
  if (unsaved.length > 0) return;
  if (remove) void host.notify('info', t('The set-up is removed.', '设置已移除。'));
  else void host.notify('info', t(`The agents are set up. ${steps}`, `Agent 已设置完毕。${steps}`), OK);
}

export function registerAgentSetUp(host: Host): void {
  const preview = new Preview();
  host.context.subscriptions.push(vscode.workspace.registerTextDocumentContentProvider(PREVIEW.scheme, preview));
  host.command('agentContracts.setUpAgents', () => change(host, preview, false));
  host.command('agentContracts.removeAgentSetUp', () => change(host, preview, true));
}
