import { version } from '../../../../package.json';
import { canonical } from '../paths';

/** The path of `dist/`, set by the build. It is undefined in tests and scripts, which run the source. */
declare const __DIST__: string | undefined;

export const VERSION: string = version;

/** A file that the build leaves in `dist/`. */
export function distPath(name: string): string {
  return canonical(name, typeof __DIST__ === 'string' ? __DIST__ : `${__dirname}/../../../../dist`);
}
