import * as vscode from 'vscode';
import { t, type ProfileEntry, type Text } from '../../../server/src/protocol';
import type { Host } from '../host';

/** A lens, a finding and a tree row give a path; the editor's title and the explorer a URI; the palette nothing. */
export type ProfileArgument = { readonly path: string } | vscode.Uri | undefined;

/** The profiles that a command is for. */
interface Need {
  readonly fits: (profile: ProfileEntry) => boolean;
  readonly noneFits: Text;
}

export const NO_PROFILE = t('There is no NeuroBook profile in this workspace.', '当前工作区中没有 NeuroBook Profile。');

const ANY: Need = { fits: () => true, noneFits: NO_PROFILE };

export function profileAt(host: Host, path: string): Promise<ProfileEntry | null> {
  return host.lookup('profile.at', { path });
}

async function pick(host: Host, { fits, noneFits }: Need): Promise<ProfileEntry | undefined> {
  const profiles = (await host.lookup('profile.list')).filter(fits);
  if (profiles.length === 0) return void host.notify('info', noneFits);
  const items = profiles.map((profile) => ({
    profile,
    label: profile.key,
    description: profile.name,
    detail: vscode.workspace.asRelativePath(profile.path),
  }));
  const placeHolder = host.say(t('Choose a profile', '选择一个 Profile'));
  return (await vscode.window.showQuickPick(items, { placeHolder, matchOnDescription: true }))?.profile;
}

/** The profile that was named, else the active one, else the one that the user picks. */
export async function chooseProfile(
  host: Host,
  argument: ProfileArgument,
  need = ANY,
): Promise<ProfileEntry | undefined> {
  if (argument === undefined) {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const active = uri?.scheme === 'file' ? await profileAt(host, uri.fsPath) : null;
    return active && need.fits(active) ? active : pick(host, need);
  }
  const path = argument instanceof vscode.Uri ? argument.fsPath : argument.path;
  const profile = await profileAt(host, path);
  if (profile && need.fits(profile)) return profile;
  const name = vscode.workspace.asRelativePath(path);
  const foreign = t(
    `${name} is no NeuroBook profile: it does not lie under .nbook/agent/profiles, and imports nothing from nbook/.`,
    `${name} 不是 NeuroBook Profile：它不在 .nbook/agent/profiles 下，也没有从 nbook/ 导入任何内容。`,
  );
  return void host.notify('info', profile ? need.noneFits : foreign);
}

/** Saves the unsaved text of these files. False when one could not be saved. */
export async function saveFiles(paths: readonly string[]): Promise<boolean> {
  const wanted = new Set(paths.map((path) => vscode.Uri.file(path).toString()));
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && wanted.has(uri.toString()));
  return (await Promise.all(unsaved.map((document) => document.save()))).every(Boolean);
}
