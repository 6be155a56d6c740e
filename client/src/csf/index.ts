import type { CsfTarget } from '../../../server/src/protocol';
import type { Host } from '../host';
import { addInbox } from './addInbox';
import { Composer } from './composer';
import { copyBrief, init } from './project';
import { send } from './send';
import { showFix } from './showFix';
import { registerTaskCommands } from './taskCommands';
import { close, hold, reply, sweep } from './thread';

export function registerCsfCommands(host: Host): void {
  const composer = new Composer(host);
  const withTarget = (verb: string, handler: (target?: CsfTarget) => unknown): void =>
    host.command(`agentContracts.csf.${verb}`, handler);
  withTarget('send', (target) => send(host, composer, target));
  withTarget('reply', (target) => reply(host, composer, target));
  withTarget('close', (target) => close(host, target));
  withTarget('hold', (target) => hold(host, 'hold', target));
  withTarget('release', (target) => hold(host, 'release', target));
  withTarget('sweep', (target) => sweep(host, target));
  // Takes no target: a button in the view's title passes the selected node, which must not narrow the choice.
  host.command('agentContracts.csf.compose', () => send(host, composer));
  host.command('agentContracts.csf.copyBrief', () => copyBrief(host));
  registerTaskCommands(host, composer);
  host.command('agentContracts.csf.init', () => init(host));
  host.command('agentContracts.csf.addInbox', (file?: string) => addInbox(host, file));
  host.command('agentContracts.csf.showFix', (file: string, line: number) => showFix(host, file, line));
}
