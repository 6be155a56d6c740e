/** The quick fixes of the files that block a plan: the same as those of their findings. */
import type { Files } from '../../core/files/files';
import type { Fix } from '../../core/rules/rule';
import { catalogOf, missingFiles } from '../model/documents/catalog';
import { resolvedFiles } from '../model/documents/resolved';
import { tierFromReadme } from '../model/documents/tier';
import type { Target } from '../model/layout/target';
import { README } from '../upstream/standardFiles';
import { creating } from './fileMissing';
import { cataloguing, readmeFor } from './fileUncatalogued';

/** Undefined for a file that blocks no plan now. */
export function remedyFor(files: Files, target: Target, name: string): Fix | undefined {
  const resolved = resolvedFiles(files, target);
  const tier = tierFromReadme(files, target, resolved);
  const catalog = catalogOf(files, target, tier);
  if (missingFiles(files, target, catalog).some((entry) => entry.name === name)) return creating(target, name, tier);
  const file = resolved.get(name);
  const readme = resolved.get(README);
  if (!file || !readme || catalog.has(name)) return undefined;
  return cataloguing(files, readmeFor(files, file.layer.folder, readme.path), name);
}
