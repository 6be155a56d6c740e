/** Making an override, comparing it with the system version, and going back to that version. */
import { basename, dirname, resolve } from 'node:path';
import * as vscode from 'vscode';
import { t, withoutLinks } from '../../../server/src/protocol';
import type { Host } from '../host';
import { chooseProfile, type ProfileArgument } from './chooseProfile';
import { offer, onProfile, OPEN_SETTINGS } from './offer';
import { closeTabs, saveFiles } from './openFiles';

export async function overrideBuiltin(host: Host, argument: ProfileArgument): Promise<void> {
  const profile = await chooseProfile(host, argument, {
    fits: ({ source }) => source === 'system',
    noneFits: t(
      "No builtin is in view. Open NeuroBook's folder, or name it as profile.appRoot in agent-contracts.json.",
      '没有找到内置 Profile。请打开 NeuroBook 所在目录，或在 agent-contracts.json 中用 profile.appRoot 指定它。',
    ),
    remedy: OPEN_SETTINGS,
  });
  if (!profile) return;
  if (profile.shadowedBy !== null) return host.open(profile.shadowedBy);
  const cwd = profile.installation;
  const { result } = await host.run('profile new', { key: profile.key, override: true }, { cwd });
  const path = resolve(cwd, result.file);
  await host.open(path, profile.line);
  const text = t(
    `This copy now replaces the builtin "${profile.key}". Compile it before NeuroBook can run it.`,
    `此副本已取代内置的“${profile.key}”。编译后 NeuroBook 才能运行它。`,
  );
  offer(host, 'info', text, onProfile('compile', path));
}

export async function compareWithSystem(host: Host, argument: ProfileArgument): Promise<void> {
  const profile = await chooseProfile(host, argument, {
    fits: ({ overrides, shadowedBy }) => (overrides ?? shadowedBy) !== null,
    noneFits: t('There is no override whose system version is in view.', '没有可与系统版本比较的覆盖文件。'),
  });
  if (!profile) return;
  const { key, path, overrides, shadowedBy } = profile;
  const title = host.say(t(`${key}: System ↔ User`, `${key}：系统 ↔ 用户`));
  await vscode.commands.executeCommand(
    'vscode.diff',
    vscode.Uri.file(overrides ?? path),
    vscode.Uri.file(shadowedBy ?? path),
    title,
  );
}

export async function restoreSystem(host: Host, argument: ProfileArgument): Promise<void> {
  const profile = await chooseProfile(host, argument, {
    fits: ({ restorable }) => restorable,
    noneFits: t('There is no override to take back.', '没有可恢复的覆盖文件。'),
  });
  if (!profile) return;
  const { key, path } = profile;
  const restore = async (dryRun: boolean): Promise<string> => {
    const { result } = await host.run('profile restore', { key: path, dryRun }, { cwd: dirname(path) });
    return basename(result.backup);
  };
  const planned = await restore(true);
  const detail = t(`Your file is kept beside it, as ${planned}.`, `你的文件会保留在原目录中，改名为 ${planned}。`);
  const isConfirmed = await vscode.window.showWarningMessage(
    withoutLinks(host.say(t(`Put the system version of "${key}" back in effect?`, `要恢复“${key}”的系统版本吗？`))),
    { modal: true, detail: host.say(detail) },
    host.say(t('Restore', '恢复')),
  );
  // Unsaved text belongs in the backup. A tab left open would bring the override back with its next save.
  if (!isConfirmed || !(await saveFiles([path]))) return;
  await closeTabs(vscode.Uri.file(path));
  const backup = await restore(false);
  void host.notify(
    'info',
    t(
      `The system version of "${key}" is in effect. Yours is in ${backup}.`,
      `“${key}”已恢复为系统版本，你的版本保存在 ${backup}。`,
    ),
  );
}
