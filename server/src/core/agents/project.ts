import * as fs from 'node:fs';
import { child, upwardsFrom } from '../paths';

/** The project of an agent in `folder`: git's top level, else the nearest folder with settings, else `folder`. */
export function projectAround(folder: string): string {
  const nearestWith = (name: string): string | undefined =>
    [...upwardsFrom(folder)].find((above) => fs.existsSync(child(above, name)));
  return nearestWith('.git') ?? nearestWith('agent-contracts.json') ?? folder;
}

/** The path of our CLI below `node_modules`, in a project that has this package among its dependencies. */
export const OWN_INSTALL = 'agent-contracts/dist/cli.js';
/** The command with which an agent runs `OWN_INSTALL`. */
export const OWN_INSTALL_PROGRAM = 'npx --no-install agent-contracts';

export function hasOwnInstall(project: string): boolean {
  return fs.existsSync(child(project, `node_modules/${OWN_INSTALL}`));
}
