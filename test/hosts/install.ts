/** Runs before the network is taken away. */
import { fromNpm } from '../support/programs';
import { REAL_HOSTS } from './realHosts';

for (const { spec } of Object.values(REAL_HOSTS)) fromNpm(spec);
