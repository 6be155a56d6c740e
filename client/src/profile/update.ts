/** Update from System: shows the merge first, and opens its conflicts for the user to settle. */
import { basename, resolve } from 'node:path';
import * as vscode from 'vscode';
import { t, type ProfileEntry, type ProfileUpdated } from '../../../server/src/protocol';
import { Refused, type Host } from '../host';
import { chooseProfile, MERGE_ENDING, type ProfileArgument } from './chooseProfile';
import { offer, onProfile } from './offer';
import { closeTabs, saveFiles } from './openFiles';

const CHOOSE_BASE = t('Choose the Earlier File…', '选择旧版本文件…');

interface Job {
  readonly profile: ProfileEntry;
  readonly cwd: string;
  readonly base?: string;
}

async function jobFor(host: Host, argument: ProfileArgument): Promise<Job | undefined> {
  const profile = await chooseProfile(host, argument, {
    fits: ({ overrides }) => overrides !== null,
    noneFits: t('There is no override whose system version is in view.', '没有可从系统版本更新的覆盖文件。'),
  });
  const cwd = profile && (await host.workingFolder(profile.path));
  if (!profile || cwd === undefined) return undefined;
  return (await saveFiles([profile.path, profile.path + MERGE_ENDING])) ? { profile, cwd } : undefined;
}

async function update(
  host: Host,
  { profile, cwd, base }: Job,
  how: { dryRun?: boolean; settled?: boolean } = {},
): Promise<ProfileUpdated> {
  return (await host.run('profile update', { key: profile.path, base, ...how }, { cwd })).result;
}

function tellDone(host: Host, { profile }: Job, { key, backup }: ProfileUpdated): void {
  if (backup === null) return void host.notify('info', t(`"${key}" is up to date.`, `“${key}”已是最新。`));
  const text = t(
    `Updated "${key}". Your earlier text is in ${basename(backup)}. Compile it for NeuroBook to run it.`,
    `已更新“${key}”，原来的内容保存在 ${basename(backup)}。编译后 NeuroBook 才能运行它。`,
  );
  offer(host, 'info', text, onProfile('compile', profile.path), onProfile('preview', profile.path));
}

/** Opens the `.merge` file at its first conflict. A merge that the user has begun is opened as they left it. */
async function openConflicts(host: Host, job: Job, planned: ProfileUpdated): Promise<void> {
  const { key, conflicts, merge } = planned.merge === null ? await update(host, job) : planned;
  if (merge === null) return;
  const path = resolve(job.cwd, merge);
  const document = await vscode.workspace.openTextDocument(path);
  await host.open(path, document.positionAt(Math.max(0, document.getText().search(/^<{7}/m))).line + 1);
  const text = t(
    `Not updated yet: "${key}" has ${conflicts} ${conflicts === 1 ? 'conflict' : 'conflicts'} with the system version. Settle them in this file, where "current" is yours, and then finish.`,
    `尚未更新：“${key}”与系统版本有 ${conflicts} 处冲突。请在此文件中解决（“当前更改”是你的版本），然后完成更新。`,
  );
  offer(host, 'warning', text, onProfile('finishUpdate', job.profile.path));
}

async function showResult(host: Host, { profile: { key, path }, base }: Job): Promise<void> {
  const merged = host.documentUri('profile-update', basename(path), JSON.stringify({ path, base }));
  const title = host.say(t(`${key}: Now ↔ Updated`, `${key}：当前 ↔ 更新后`));
  await vscode.commands.executeCommand('vscode.diff', vscode.Uri.file(path), merged, title);
  const text = t(
    `"${key}" merges cleanly, as shown on the right. Apply it here or in the title bar; your present text is kept as a backup.`,
    `“${key}”可以无冲突合并，结果见右侧。可在此处或标题栏中应用，当前内容会保留为备份。`,
  );
  offer(host, 'info', text, {
    title: t('Apply Update', '应用更新'),
    command: 'agentContracts.profile.applyUpdate',
    argument: merged,
  });
}

/** Applies the update that the user has seen. `merged` is the document that `showResult` opened. */
export async function applyUpdate(host: Host, merged: vscode.Uri): Promise<void> {
  const { path, base } = JSON.parse(merged.query) as { path: string; base?: string };
  const job = await jobFor(host, { path });
  if (!job) return;
  await closeTabs(merged);
  await host.open(path);
  const result = await update(host, { ...job, base });
  if (result.conflicts > 0) await openConflicts(host, job, result);
  else tellDone(host, job, result);
}

async function begin(host: Host, job: Job): Promise<void> {
  let planned: ProfileUpdated;
  try {
    planned = await update(host, job, { dryRun: true });
  } catch (error) {
    if (!(error instanceof Refused) || error.refusal.code !== 'base-unknown') throw error;
    if (!(await host.notify('warning', error.message, CHOOSE_BASE))) return;
    const [base] = (await vscode.window.showOpenDialog({ defaultUri: vscode.Uri.file(job.cwd) })) ?? [];
    return base && begin(host, { ...job, base: base.fsPath });
  }
  if (planned.conflicts > 0) return openConflicts(host, job, planned);
  if (planned.changed) return showResult(host, job);
  tellDone(host, job, await update(host, job));
}

export async function updateFromSystem(host: Host, argument: ProfileArgument): Promise<void> {
  const job = await jobFor(host, argument);
  if (job) await begin(host, job);
}

export async function finishUpdate(host: Host, argument: ProfileArgument): Promise<void> {
  const job = await jobFor(host, argument);
  if (!job) return;
  const { path } = job.profile;
  const result = await update(host, job, { settled: true });
  await closeTabs(vscode.Uri.file(path + MERGE_ENDING));
  await host.open(path);
  tellDone(host, job, result);
}
