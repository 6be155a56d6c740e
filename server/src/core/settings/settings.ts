import type { Static, TObject } from '@sinclair/typebox';
import { query, type Files } from '../files/files';
import { parseJson, properties, propertyAt, valueOf, type JsonDocument, type JsonNode } from '../json/document';
import { schemaFaults } from '../json/faults';
import { asSchema, schemaOfKey } from '../json/schema';
import { child, dirname } from '../paths';
import { globMatcher, type Matcher } from './globs';
import { LEVELS, SETTINGS_FILE, type Level } from './schema';

/** One `agent-contracts.json`. What is wrong in it is left out, and the rest applies. */
export interface Settings {
  readonly path: string;
  readonly folder: string;
  readonly document: JsonDocument;
  readonly ignores: Matcher;
  /** The first layer is `rules`, for every file. */
  readonly layers: readonly { readonly matches: Matcher; readonly levels: ReadonlyMap<string, Level> }[];
}

function itemsOf(array: JsonNode | undefined): JsonNode[] {
  return array?.type === 'array' ? (array.children ?? []) : [];
}

function matcher(folder: string, array: JsonNode | undefined): Matcher {
  const globs = itemsOf(array).flatMap(({ value }: { value?: unknown }) => (typeof value === 'string' ? [value] : []));
  return globMatcher(folder, globs);
}

function levelsOf(object: JsonNode | undefined): Map<string, Level> {
  const levels = new Map<string, Level>();
  for (const { name, value } of properties(propertyAt(object, 'rules')?.value)) {
    const level = LEVELS.find((each) => each === value.value);
    if (level) levels.set(name, level);
  }
  return levels;
}

/** The nearest settings at or above a folder. */
export const settingsIn: (files: Files, folder: string) => Settings | undefined = query((files, folder) => {
  const path = child(folder, SETTINGS_FILE);
  if (files.kind(path) !== 'file') return dirname(folder) === folder ? undefined : settingsIn(files, dirname(folder));
  const document = parseJson(files.read(path)?.text ?? '', { comments: true });
  const overrides = itemsOf(propertyAt(document.root, 'overrides')?.value).map((item) => ({
    matches: matcher(folder, propertyAt(item, 'files')?.value),
    levels: levelsOf(item),
  }));
  return {
    path,
    folder,
    document,
    ignores: matcher(folder, propertyAt(document.root, 'ignore')?.value),
    layers: [{ matches: () => true, levels: levelsOf(document.root) }, ...overrides],
  };
});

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
