/** Check Profile, Compile Profile and Compile All Profiles. */
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { t, type ProfileChecked, type ProfileCompiled, type Text } from '../../../server/src/protocol';
import { Refused, type Host } from '../host';
import { chooseProfile, NO_PROFILE, type ProfileArgument } from './chooseProfile';
import { NEW_PROFILE, offer, onProfile, OPEN_SETTINGS, SHOW_PROBLEMS } from './offer';
import { saveFiles } from './openFiles';
import { mayRun } from './trust';

function subjectOf(profiles: readonly ProfileChecked[]): Text {
  const [only, second] = profiles;
  if (only && !second) return t(`"${only.key}"`, `“${only.key}”`);
  return t(`${profiles.length} profiles`, ` ${profiles.length} 个 Profile`);
}

function checked(profiles: readonly ProfileChecked[]): Text {
  const { en, zh } = subjectOf(profiles);
  return t(`Passed: ${en} follows the rules, builds and loads.`, `检查通过：${zh}符合规则，可以构建和加载。`);
}

function compiled(profiles: readonly ProfileCompiled[]): Text {
  const { en, zh } = subjectOf(profiles);
  if (profiles.every(({ hostReady }) => hostReady))
    return t(`Compiled ${en}, ready for NeuroBook.`, `已成功编译${zh}，NeuroBook 可以加载。`);
  return t(
    `Compiled ${en} with no error. NeuroBook runs only its own builds, so compile there as well.`,
    `已成功编译${zh}。NeuroBook 只运行它自己的编译结果，请在 NeuroBook 中再编译一次。`,
  );
}

function failed(profiles: readonly ProfileChecked[], bad: readonly ProfileChecked[]): Text {
  const { key = '', failure } = bad[0] ?? {};
  const cause = failure?.message.split('\n')[0] ?? '';
  if (profiles.length === 1) return t(`"${key}" failed: ${cause}`, `“${key}”失败：${cause}`);
  return t(
    `${bad.length} of ${profiles.length} profiles failed. ${key}: ${cause}`,
    `${profiles.length} 个 Profile 中有 ${bad.length} 个失败。${key}：${cause}`,
  );
}

/** Tells the user how a check or a compile ended. `path` is the profile's, when there was only one. */
async function tell(host: Host, profiles: readonly ProfileChecked[], success: Text, path?: string): Promise<void> {
  const bad = profiles.filter(({ ok }) => !ok);
  if (bad.length > 0) {
    const remedies = bad[0]?.failure?.code === 'timeout' ? [OPEN_SETTINGS] : [];
    return offer(host, 'error', failed(profiles, bad), SHOW_PROBLEMS, ...remedies);
  }
  const standing = (await host.lookup('profile.failures')).find(
    ({ profile }) => path === undefined || profile === path,
  );
  if (standing) {
    const cause = standing.message.split('\n')[0] ?? '';
    const text = t(
      `${success.en} No prompt was rendered, and an earlier failure still stands: ${cause}`,
      `${success.zh}本次没有渲染提示词，之前的错误仍然存在：${cause}`,
    );
    return offer(host, 'warning', text, SHOW_PROBLEMS);
  }
  const text = t(
    `${success.en} No prompt was rendered: Preview does that.`,
    `${success.zh}本次没有渲染提示词，可用“预览”查看。`,
  );
  return offer(host, 'info', text, onProfile('preview', path));
}

/** Runs a command, and says so if the user cancels it. */
async function cancellable(host: Host, cancelled: Text, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refused) || error.refusal.code !== 'cancelled') throw error;
    void host.notify('info', cancelled);
  }
}

/** Chooses a profile, checks that it may run, and saves it, because NeuroBook reads what is on the disk. */
async function readyToRun(host: Host, argument: ProfileArgument): Promise<{ path: string; cwd: string } | undefined> {
  const profile = await chooseProfile(host, argument);
  if (!profile || !mayRun(host, profile.path) || !(await saveFiles([profile.path, ...profile.helpers])))
    return undefined;
  return { path: profile.path, cwd: (await host.workingFolder(profile.path)) ?? dirname(profile.path) };
}

async function check(host: Host, argument: ProfileArgument): Promise<void> {
  const target = await readyToRun(host, argument);
  if (!target) return;
  const options = { cwd: target.cwd, progress: t('Checking the profile', '正在检查 Profile') };
  const { result, text } = await host.run('profile check', { targets: [target.path] }, options);
  host.output.appendLine(text);
  await tell(host, result.profiles, checked(result.profiles), target.path);
}

async function compile(host: Host, argument: ProfileArgument): Promise<void> {
  const target = await readyToRun(host, argument);
  if (!target) return;
  const options = { cwd: target.cwd, progress: t('Compiling the profile', '正在编译 Profile') };
  const { result, text } = await host.run('profile compile', { targets: [target.path] }, options);
  host.output.appendLine(text);
  await tell(host, result.profiles, compiled(result.profiles), target.path);
}

/** Saves and compiles all profiles, one workspace folder at a time, since each has its own settings and artifacts. */
async function compileAll(host: Host): Promise<void> {
  if (
    !mayRun(host) ||
    !(await saveFiles((await host.lookup('profile.list')).flatMap(({ path, helpers }) => [path, ...helpers])))
  )
    return;
  const profiles: ProfileCompiled[] = [];
  for (const { uri } of vscode.workspace.workspaceFolders ?? []) {
    const options = { cwd: uri.fsPath, progress: t('Compiling profiles', '正在编译 Profile') };
    const { result, text } = await host.run('profile compile', { all: true }, options);
    host.output.appendLine(text);
    profiles.push(...result.profiles);
  }
  if (profiles.length === 0) return offer(host, 'info', NO_PROFILE, NEW_PROFILE);
  await tell(host, profiles, compiled(profiles));
}

export function registerRunCommands(host: Host): void {
  host.command('agentContracts.profile.check', (argument: ProfileArgument) =>
    cancellable(host, t('Cancelled: the profile was not checked.', '已取消：未检查该 Profile。'), () =>
      check(host, argument),
    ),
  );
  host.command('agentContracts.profile.compile', (argument: ProfileArgument) =>
    cancellable(host, t('Cancelled: the profile was not compiled.', '已取消：未编译该 Profile。'), () =>
      compile(host, argument),
    ),
  );
  host.command('agentContracts.profile.compileAll', () =>
    cancellable(
      host,
      t(
        'Cancelled: not all profiles were compiled. The tree shows those that were.',
        '已取消：并非所有 Profile 都已编译。已完成的可在 Profile 视图中查看。',
      ),
      () => compileAll(host),
    ),
  );
}
