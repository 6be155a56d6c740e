/** The files that block a plan now, with the quick fixes of their findings. */
import type { Files } from '../../core/files/files';
import type { Fix } from '../../core/rules/rule';
import { catalogOf, missingFiles } from '../model/documents/catalog';
import { resolvedFiles } from '../model/documents/resolved';
import { tierFromReadme } from '../model/documents/tier';
import type { Target } from '../model/layout/target';
import { README } from '../upstream/standardFiles';
import { creating } from './fileMissing';
import { cataloguing, readmeFor } from './fileUncatalogued';

export interface Blocker {
  readonly name: string;
  readonly kind: 'missing' | 'uncatalogued';
  /** The fix that unblocks plans. Absent for a name that no row of a catalog can hold. */
  readonly remedy: Fix | undefined;
}

export function blockersOf(files: Files, target: Target): Blocker[] {
  const resolved = resolvedFiles(files, target);
  const tier = tierFromReadme(files, target, resolved);
  const catalog = catalogOf(files, target, tier);
  const missing = missingFiles(files, target, catalog).map(({ name }): Blocker => ({
    name,
    kind: 'missing',
    remedy: creating(target, name, tier),
  }));
  const readme = resolved.get(README);
  if (!readme) return missing;
  const uncatalogued = [...resolved.values()]
    .filter(({ name }) => !catalog.has(name))
    .map(({ name, layer }): Blocker => {
      const remedy = cataloguing(files, readmeFor(files, layer.folder, readme.path), name);
      return { name, kind: 'uncatalogued', remedy };
    });
  return [...uncatalogued, ...missing];
}
