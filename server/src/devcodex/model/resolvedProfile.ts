import type { Files } from '../../core/files/files';
import type { Tier } from '../upstream/standardFiles';
import { declaredConfig, type Declarations } from './config/declared';
import { catalogOf, type Catalog } from './documents/catalog';
import { resolvedFiles, type ResolvedFiles } from './documents/resolved';
import { tierFromReadme, tierOf, type TierReading } from './documents/tier';
import { anyInventoryAt, versionedInventoryAt, type InventoryReading } from './inventory/inventory';
import { inventorySourceOf, type InventorySource } from './inventory/source';
import type { Target } from './layout/target';

/** A target with its layers resolved: what the rules, `config` and the editor all read. */
export interface ResolvedProfile {
  readonly files: Files;
  readonly target: Target;
  readonly declared: Declarations;
  readonly resolved: ResolvedFiles;
  readonly tier: TierReading;
  readonly catalog: Catalog;
  /** What a plan goes by: the tier of the README alone, and the catalog with that tier's files. */
  readonly planned: { readonly tier: Tier; readonly catalog: Catalog };
  /** This and `inventoryReading` are absent below `profile-standard`, where no inventory is checked. */
  readonly inventorySource: InventorySource | undefined;
  readonly inventoryReading: InventoryReading | undefined;
}

/** Resolves a target's layers. It is cheap: each file is parsed once, however many targets share it. */
export function profileOf(files: Files, target: Target): ResolvedProfile {
  const resolved = resolvedFiles(files, target);
  const tier = tierOf(files, target, resolved);
  const inventorySource = tier.tier === 'profile-lite' ? undefined : inventorySourceOf(files, target, resolved);
  const inventoryAt = tier.tier === 'profile-standard' ? anyInventoryAt : versionedInventoryAt;
  const catalog = catalogOf(files, target, tier.tier);
  const plannedTier = tierFromReadme(files, target, resolved);
  return {
    files,
    target,
    declared: declaredConfig(files, target),
    resolved,
    tier,
    catalog,
    planned: {
      tier: plannedTier,
      catalog: plannedTier === tier.tier ? catalog : catalogOf(files, target, plannedTier),
    },
    inventorySource,
    inventoryReading: inventorySource && inventoryAt(files, inventorySource.path),
  };
}
