/** The effective configuration of a target, with where each value comes from. */
import type { Files } from '../../../core/files/files';
import { valueOf } from '../../../core/json/document';
import type { ConfigName } from '../../upstream/names';
import { baseTarget, type Target } from '../layout/target';
import { schemaOfFile } from './configFile';
import { declarationAt, declaredConfig, type Declarations, type Origin } from './declared';
import { effectiveConfig, type Leaf, type Settings } from './effective';
import { masked } from './secrets';

export interface Configuration {
  readonly settings: Settings;
  /** The key of the base that the overlay overrides with this leaf, if there is one. */
  overriddenBy(leaf: Leaf): Origin | undefined;
}

/** What the base declares, for a target that has one. */
export function inheritedConfig(files: Files, { base, home }: Target, name: ConfigName): Declarations {
  return base ? declaredConfig(files, baseTarget(home), name) : new Map();
}

export function configurationOf(files: Files, target: Target, name: ConfigName): Configuration {
  const inherited = inheritedConfig(files, target, name);
  return {
    settings: effectiveConfig(declaredConfig(files, target, name), schemaOfFile(name)),
    overriddenBy: ({ declaration, path }) =>
      declaration?.layer.source === 'project' ? declarationAt(inherited, path) : undefined,
  };
}

/** The line of the key, counted from 1. */
export function lineOf({ file, property }: Origin): number {
  return file.positionAt(property.key.offset).line + 1;
}

export function maskedValueOf({ property }: Origin): unknown {
  return masked(valueOf(property.value), property.name);
}
