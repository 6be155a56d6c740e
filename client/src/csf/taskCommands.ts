import type { CsfTarget, CsfTaskTarget } from '../../../server/src/protocol';
import type { Host } from '../host';
import { checkChanges } from './checkChanges';
import type { Composer } from './composer';
import { ListPanel } from './listPanel';
import { showThread } from './showThread';
import { acceptTask, doneTask, openBrief, rejectTask, tickOwnerItem } from './tasks';
import { wrapUp } from './wrapUp';

/** The commands about tasks, Owner's items and a role's session. */
export function registerTaskCommands(host: Host, composer: Composer): void {
  const id = (name: string): string => `agentContracts.csf.${name}`;
  const changesPanel = new ListPanel(host, id('changesList'));
  const wrapUpPanel = new ListPanel(host, id('wrapUpList'));
  const threadPanel = new ListPanel(host, id('threadList'));
  host.command(id('doneTask'), (target?: CsfTaskTarget) => doneTask(host, composer, target));
  host.command(id('acceptTask'), (target?: CsfTaskTarget) => acceptTask(host, composer, target));
  host.command(id('rejectTask'), (target?: CsfTaskTarget) => rejectTask(host, composer, target));
  // While a tree is being redrawn, the editor runs a row's command without the row.
  host.command(id('openBrief'), (target?: CsfTaskTarget) => target && openBrief(host, target));
  host.command(id('tick'), (target?: CsfTarget) => target && tickOwnerItem(host, target));
  host.command(id('showThread'), (target: CsfTarget) => showThread(host, threadPanel, target));
  host.command(id('checkChanges'), () => checkChanges(host, changesPanel));
  host.command(id('wrapUp'), () => wrapUp(host, wrapUpPanel, changesPanel));
}
