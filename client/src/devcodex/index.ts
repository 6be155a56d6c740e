import type * as vscode from 'vscode';
import type { DevcodexBaseItem, DevcodexNodeData, DevcodexProject } from '../../../server/src/protocol';
import type { Host } from '../host';
import { initProfile } from './init';
import { copyFromBase, overrideInProject } from './override';
import { ownArgument } from './pickProject';
import { compareWithBase, showEffectiveConfig, showTruthMatrix, showUsers } from './show';

/** A lens passes the project, a node of the Projects view holds it, and a menu passes the file. */
type ProjectArgument = DevcodexProject | DevcodexNodeData | vscode.Uri;

function projectIn(argument?: ProjectArgument): DevcodexProject | undefined {
  const given = ownArgument(argument);
  return given && 'home' in given ? given : given?.project;
}

export function registerDevcodexCommands(host: Host): void {
  host.command('agentContracts.devcodex.showEffectiveConfig', (argument?: ProjectArgument) =>
    showEffectiveConfig(host, projectIn(argument)),
  );
  host.command('agentContracts.devcodex.showTruthMatrix', (argument?: ProjectArgument) =>
    showTruthMatrix(host, projectIn(argument)),
  );
  host.command(
    'agentContracts.devcodex.overrideInProject',
    (item?: DevcodexBaseItem | DevcodexNodeData | vscode.Uri) => {
      const given = ownArgument(item);
      if (!given || 'home' in given) return overrideInProject(host, given);
      return given.inherited && copyFromBase(host, given.inherited);
    },
  );
  host.command(
    'agentContracts.devcodex.compareWithBase',
    (first?: string | DevcodexNodeData | vscode.Uri, own: string = '') =>
      compareWithBase(host, typeof first === 'string' ? [first, own] : ownArgument(first)?.layers),
  );
  host.command('agentContracts.devcodex.showUsers', (item: DevcodexBaseItem) => showUsers(host, item));
  host.command('agentContracts.devcodex.init', () => initProfile(host));
}
