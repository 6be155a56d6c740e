import { version } from '../../../../package.json';
import { canonical } from '../paths';

/** Set by the build. Tests and scripts run the source, and have none. */
declare const __DIST__: string | undefined;

export const VERSION: string = version;

/** A file that the build leaves in `dist/`. */
export function distPath(name: string): string {
  return canonical(name, typeof __DIST__ === 'string' ? __DIST__ : `${__dirname}/../../../../dist`);
}
