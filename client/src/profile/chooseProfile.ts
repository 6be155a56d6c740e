import * as vscode from 'vscode';
import { t, type ProfileEntry, type Text } from '../../../server/src/protocol';
import type { Host } from '../host';
import { NEW_PROFILE, offer, type Action } from './offer';

/** A command's argument: a path from a lens, finding or tree row, a URI from a menu, nothing from the palette. */
export type ProfileArgument = { readonly path: string } | vscode.Uri | undefined;

/** Which profiles a command accepts, and what to tell the user when none fits. */
interface Need {
  readonly fits: (profile: ProfileEntry) => boolean;
  readonly noneFits: Text;
  readonly remedy?: Action;
}

/** The ending of the file that holds an override's merge conflicts. */
export const MERGE_ENDING = '.merge';

/** Gives the path of the profile whose preview has the focus. `registerPreviewCommand` supplies the function. */
export const focusedPreview = { path: (): string | undefined => undefined };

export const NO_PROFILE = t('There is no NeuroBook profile in this workspace.', '当前工作区中没有 NeuroBook Profile。');

const ANY: Need = { fits: () => true, noneFits: NO_PROFILE, remedy: NEW_PROFILE };

/** The profile at a path, which may also be the path of its test file or of its `.merge` file. */
function profileAt(host: Host, path: string): Promise<ProfileEntry | null> {
  return host.lookup('profile.at', { path: path.endsWith(MERGE_ENDING) ? path.slice(0, -MERGE_ENDING.length) : path });
}

function activePath(): string | undefined {
  const uri = vscode.window.activeTextEditor?.document.uri;
  return focusedPreview.path() ?? (uri?.scheme === 'file' ? uri.fsPath : undefined);
}

async function pick(host: Host, { fits, noneFits, remedy }: Need): Promise<ProfileEntry | undefined> {
  const profiles = (await host.lookup('profile.list')).filter(fits);
  if (profiles.length === 0) return offer(host, 'info', noneFits, ...(remedy ? [remedy] : []));
  const items = profiles.map((profile) => ({
    profile,
    label: profile.key,
    description: profile.name,
    detail: vscode.workspace.asRelativePath(profile.path),
  }));
  const placeHolder = host.say(t('Choose a profile', '选择一个 Profile'));
  return (await vscode.window.showQuickPick(items, { placeHolder, matchOnDescription: true }))?.profile;
}

/** The profile that was named, else that of the focused editor or preview, else the one that the user picks. */
export async function chooseProfile(
  host: Host,
  argument: ProfileArgument,
  need = ANY,
): Promise<ProfileEntry | undefined> {
  // The title bar of a preview gives the URI of its webview.
  if (!argument || (argument instanceof vscode.Uri && argument.scheme !== 'file')) {
    const path = activePath();
    const active = path === undefined ? null : await profileAt(host, path);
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
