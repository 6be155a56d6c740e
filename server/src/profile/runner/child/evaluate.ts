import * as fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { runInThisContext } from 'node:vm';
import { BUNDLE_NAME, SDK_GLOBAL, type SdkGlobal } from '../childMessages';
import type { Launcher } from './launcher';
import { temporaryFolder } from './lifetime';
import { withStandIns } from './sdkRegistry';

/**
 * Runs a bundle and returns the profile's default export. Node's module loader takes a tenth of a repeated preview to
 * start, so the bundle runs as a plain async function unless it may use `import.meta` or `import()`.
 */
export async function defaultExportOf(code: string, importFile: Launcher['importFile']): Promise<unknown> {
  const sdk: SdkGlobal = { withStandIns };
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- It is how a bundle gets Node's own modules.
  Object.assign(globalThis, { [SDK_GLOBAL]: sdk, require: (name: string): unknown => require(name) });
  if (/\bimport\s*[.(]/.test(code)) {
    const file = `${temporaryFolder()}/${BUNDLE_NAME}`;
    fs.writeFileSync(file, code);
    await importFile(pathToFileURL(file).href);
  } else {
    await runInThisContext(`(async function () {'use strict';\n${code}\n})()`, {
      filename: BUNDLE_NAME,
      lineOffset: -1,
    });
  }
  return sdk.defaultExport;
}
