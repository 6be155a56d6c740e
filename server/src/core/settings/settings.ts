import type { Static, TObject } from '@sinclair/typebox';
import { query, type Files } from '../files/files';
import { matcherOf, settingsFileIn, type SettingsFile } from '../files/settingsFile';
import type { Matcher } from '../globs';
import { properties, propertyAt, valueOf, type JsonNode } from '../json/document';
import { schemaFaults } from '../json/faults';
import { asSchema, schemaOfKey } from '../json/schema';
import { dirname } from '../paths';
import { LEVELS, type Level } from './schema';

/** One `agent-contracts.json`. What is wrong in it is left out, and the rest applies. */
export interface Settings extends Omit<SettingsFile, 'layers'> {
  readonly ignores: Matcher;
  readonly layers: readonly { readonly matches: Matcher; readonly levels: ReadonlyMap<string, Level> }[];
}

function levelsOf(object: JsonNode | undefined): Map<string, Level> {
  const levels = new Map<string, Level>();
  for (const { name, value } of properties(propertyAt(object, 'rules')?.value)) {
    const level = LEVELS.find((each) => each === value.value);
    if (level) levels.set(name, level);
  }
  return levels;
}

const settingsHeldBy = query((files, folder): Settings | undefined => {
  const file = settingsFileIn(files, folder);
  if (!file) return undefined;
  return {
    ...file,
    ignores: matcherOf(folder, propertyAt(file.document.root, 'ignore')?.value),
    layers: file.layers.map(({ matches, node }) => ({ matches, levels: levelsOf(node) })),
  };
});

/** The nearest settings at or above a folder. */
export function settingsIn(files: Files, folder: string): Settings | undefined {
  const file = settingsFileIn(files, folder);
  return file && settingsHeldBy(files, file.folder);
}

/** The levels that the settings give to rules in one file. */
export function levelsFor(files: Files, path: string): ReadonlyMap<string, Level> {
  const layers = settingsIn(files, dirname(path))?.layers ?? [];
  return new Map(layers.flatMap(({ matches, levels }) => (matches(path) ? [...levels] : [])));
}

/** Whether `ignore` names the path or a folder above it. */
export function isIgnored(files: Files, path: string): boolean {
  const folder = dirname(path);
  return folder !== path && (isIgnoredFolder(files, folder) || settingsIn(files, folder)?.ignores(path) === true);
}

const isIgnoredFolder = query(isIgnored);

/** A family's section of the settings nearest a folder, without its faulty keys. `folder` holds the settings file. */
export function sectionIn<Section extends TObject>(
  files: Files,
  folder: string,
  name: string,
  schema: Section,
): { readonly folder: string | undefined; readonly values: Partial<Static<Section>> } {
  const settings = settingsIn(files, folder);
  const valid = properties(propertyAt(settings?.document.root, name)?.value).filter((property) => {
    const wanted = schemaOfKey(asSchema(schema), property.name);
    return wanted !== undefined && schemaFaults(property.value, wanted).length === 0;
  });
  const values = Object.fromEntries(valid.map((property) => [property.name, valueOf(property.value)]));
  return { folder: settings?.folder, values: values as Partial<Static<Section>> };
}
