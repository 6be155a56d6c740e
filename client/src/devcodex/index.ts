import type * as vscode from 'vscode';
import type { DevcodexBaseItem, DevcodexProject } from '../../../server/src/protocol';
import type { Host } from '../host';
import { initProfile } from './init';
import { overrideInProject } from './override';
import { compareWithBase, showEffectiveConfig, showTruthMatrix, showUsers } from './show';

export function registerDevcodexCommands(host: Host): void {
  host.command('agentContracts.devcodex.showEffectiveConfig', (project?: DevcodexProject | vscode.Uri) =>
    showEffectiveConfig(host, project),
  );
  host.command('agentContracts.devcodex.showTruthMatrix', (project?: DevcodexProject | vscode.Uri) =>
    showTruthMatrix(host, project),
  );
  host.command('agentContracts.devcodex.overrideInProject', (item?: DevcodexBaseItem | vscode.Uri) =>
    overrideInProject(host, item),
  );
  host.command('agentContracts.devcodex.compareWithBase', (base: string, own: string) =>
    compareWithBase(host, base, own),
  );
  host.command('agentContracts.devcodex.showUsers', (item: DevcodexBaseItem) => showUsers(host, item));
  host.command('agentContracts.devcodex.init', () => initProfile(host));
}
