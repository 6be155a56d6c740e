import * as fs from 'node:fs';
import { child, upwardsFrom } from '../paths';

/** The project that an agent in `folder` works on: git's top level, else the nearest folder with settings, else itself. */
export function projectAround(folder: string): string {
  const nearestWith = (name: string): string | undefined =>
    [...upwardsFrom(folder)].find((above) => fs.existsSync(child(above, name)));
  return nearestWith('.git') ?? nearestWith('agent-contracts.json') ?? folder;
}

/** The command line of a project that has this package among its dependencies. */
export const OWN_INSTALL = 'agent-contracts/dist/cli.js';
/** How an agent calls that. */
export const OWN_INSTALL_PROGRAM = 'npx --no-install agent-contracts';

export function hasOwnInstall(project: string): boolean {
  return fs.existsSync(child(project, `node_modules/${OWN_INSTALL}`));
}
