import type { Host } from '../../host';
import { chooseProfile, type ProfileArgument } from '../chooseProfile';
import type { Failures } from '../failures';
import { mayRun } from '../trust';
import { PreviewPanel } from './panel';

/** Each profile has at most one panel. None is reopened with the window, since that would run code unasked. */
export function registerPreviewCommand(host: Host, failures: Failures): void {
  const panels = new Map<string, PreviewPanel>();
  host.command('agentContracts.profile.preview', async (argument: ProfileArgument) => {
    const profile = await chooseProfile(host, argument);
    if (!profile || !mayRun(host, profile.path)) return;
    const { path } = profile;
    const cwd = await host.workingFolder(path);
    if (cwd === undefined) return;
    const open = panels.get(path);
    if (open) open.show();
    else panels.set(path, new PreviewPanel(host, failures, profile, cwd, () => panels.delete(path)));
  });
}
