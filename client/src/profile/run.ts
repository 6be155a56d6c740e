/** Check Profile, Compile Profile and Compile All Profiles. */
import { dirname, resolve } from 'node:path';
import * as vscode from 'vscode';
import {
  t,
  type ProfileChecked,
  type ProfileCompiled,
  type ProfileEntry,
  type Text,
} from '../../../server/src/protocol';
import { Refused, type Host } from '../host';
import { chooseProfile, NO_PROFILE, saveFiles, type ProfileArgument } from './chooseProfile';
import type { Failures } from './failures';
import { mayRun } from './trust';

const SHOW_PROBLEMS = t('Show Problems', '查看问题');

function subject(profiles: readonly ProfileChecked[]): Text {
  const [only, second] = profiles;
  if (only && !second) return t(`"${only.key}"`, `“${only.key}”`);
  return t(`${profiles.length} profiles`, ` ${profiles.length} 个 Profile`);
}

function checked(profiles: readonly ProfileChecked[]): Text {
  const { en, zh } = subject(profiles);
  return t(`${en} passes the rules, builds and loads.`, `${zh}通过了规则检查，可以构建和加载。`);
}

function compiled(profiles: readonly Item[]): Text {
  const { en, zh } = subject(profiles);
  if (profiles.every((profile) => 'hostReady' in profile && profile.hostReady)) {
    return t(`Compiled ${en}. NeuroBook can load the result.`, `已编译${zh}，NeuroBook 可以加载。`);
  }
  return t(
    `NeuroBook still has to compile ${en}. Our own build, which it does not use, succeeded and loads.`,
    `还需在 NeuroBook 中编译${zh}才会生效。本扩展已成功构建并加载，但 NeuroBook 不使用这份结果。`,
  );
}

function failed(profiles: readonly ProfileChecked[]): Text {
  const bad = profiles.filter(({ ok }) => !ok);
  const cause = `${bad[0]?.key}: ${bad[0]?.failure?.message.split('\n')[0]}`;
  if (profiles.length === 1) return t(cause, cause);
  return t(
    `${bad.length} of ${profiles.length} profiles failed. ${cause}`,
    `${profiles.length} 个 Profile 中有 ${bad.length} 个失败。${cause}`,
  );
}

/** Each workspace folder has its own settings and its own artifacts. */
async function byFolder(host: Host, entries: readonly ProfileEntry[]): Promise<Map<string, ProfileEntry[]>> {
  const groups = new Map<string, ProfileEntry[]>();
  for (const entry of entries) {
    const cwd = (await host.workingFolder(entry.path)) ?? dirname(entry.path);
    groups.set(cwd, (groups.get(cwd) ?? []).concat(entry));
  }
  return groups;
}

/** The user asked for it, so it is no error to show. */
function quietIfCancelled(error: unknown): never {
  throw error instanceof Refused && error.refusal.code === 'cancelled' ? new vscode.CancellationError() : error;
}

type Item = ProfileChecked | ProfileCompiled;

export function registerRunCommands(host: Host, failures: Failures): void {
  async function run(
    name: 'profile check' | 'profile compile',
    entries: readonly ProfileEntry[],
    progress: Text,
    passed: (profiles: readonly Item[]) => Text,
  ): Promise<void> {
    // NeuroBook reads the disk, so what is judged must be what is saved.
    if (!(await saveFiles(entries.map(({ path }) => path)))) return;
    const profiles: Item[] = [];
    for (const [cwd, group] of await byFolder(host, entries)) {
      const input = { targets: group.map(({ path }) => path) };
      const { result, text } = await host.run(name, input, { cwd, progress }).catch(quietIfCancelled);
      host.output.appendLine(text);
      const lines = new Map(group.map(({ path, line }) => [vscode.Uri.file(path).fsPath, line]));
      for (const profile of result.profiles) {
        const path = vscode.Uri.file(resolve(cwd, profile.file)).fsPath;
        await failures.report(path, profile.failure, cwd, lines.get(path));
        profiles.push(profile);
      }
    }
    if (profiles.every(({ ok }) => ok)) return void host.notify('info', passed(profiles));
    void host
      .notify('error', failed(profiles), SHOW_PROBLEMS)
      .then((chosen) => chosen && vscode.commands.executeCommand('workbench.panel.markers.view.focus'));
  }

  host.command('agentContracts.profile.check', async (argument: ProfileArgument) => {
    const profile = await chooseProfile(host, argument);
    if (!profile || !mayRun(host, profile.path)) return;
    await run('profile check', [profile], t('Checking the profile', '正在检查 Profile'), checked);
  });

  host.command('agentContracts.profile.compile', async (argument: ProfileArgument) => {
    const profile = await chooseProfile(host, argument);
    if (!profile || !mayRun(host, profile.path)) return;
    await run('profile compile', [profile], t('Compiling the profile', '正在编译 Profile'), compiled);
  });

  host.command('agentContracts.profile.compileAll', async () => {
    if (!mayRun(host)) return;
    const known = await host.lookup('profile.list');
    const profiles = known.filter(({ path }) => vscode.workspace.getWorkspaceFolder(vscode.Uri.file(path)));
    if (profiles.length === 0) return void host.notify('info', NO_PROFILE);
    await run('profile compile', profiles, t('Compiling profiles', '正在编译 Profile'), compiled);
  });
}
