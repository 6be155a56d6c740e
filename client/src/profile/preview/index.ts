import type { Host } from '../../host';
import { chooseProfile, focusedPreview, type ProfileArgument } from '../chooseProfile';
import type { ProfileTests } from '../testing';
import { mayRun } from '../trust';
import { PreviewPanel } from './panel';

/** Registers Preview, with one panel per profile. A new window restores none, since that would run code unasked. */
export function registerPreviewCommand(host: Host, tests: ProfileTests): void {
  const panels = new Set<PreviewPanel>();
  focusedPreview.path = () => [...panels].find((panel) => panel.isActive)?.path;
  host.command('agentContracts.profile.preview', async (argument: ProfileArgument) => {
    const profile = await chooseProfile(host, argument);
    if (!profile || !mayRun(host, profile.path)) return;
    const cwd = await host.workingFolder(profile.path);
    if (cwd === undefined) return;
    const open = [...panels].find(({ path }) => path === profile.path);
    if (open) return open.show();
    const panel: PreviewPanel = new PreviewPanel(host, tests, profile, cwd, () => panels.delete(panel));
    panels.add(panel);
  });
}
