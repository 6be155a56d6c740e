/** Which release of DevCodex a project uses. */
import type { Files } from '../../../core/files/files';
import { propertyAt } from '../../../core/json/document';
import { join } from '../../../core/paths';
import { projectRootOf, type Target } from '../layout/target';
import { jsonFileAt } from './configFile';
import { declaredConfig, type Declarations } from './declared';

function versionIn(value: unknown): string | undefined {
  return typeof value === 'string' ? /(?<!\d)\d{1,9}\.\d{1,9}\.\d{1,9}/.exec(value)?.[0] : undefined;
}

/** The `X.Y.Z` of `pluginVersion`. */
export function declaredVersion(declared: Declarations): string | undefined {
  return versionIn(declared.get('pluginVersion')?.property.value.value);
}

/** The declared version, then those installed in the project root and in the workspace root. */
export function versionsInUse(files: Files, target: Target): string[] {
  const installed = [projectRootOf(files, target) ?? target.home, target.home].map((folder) => {
    const manifest = jsonFileAt(files, join(folder, 'node_modules/devcodex/package.json'));
    return versionIn(propertyAt(manifest?.object, 'version')?.value.value);
  });
  return [declaredVersion(declaredConfig(files, target)), ...installed].filter((version) => version !== undefined);
}
