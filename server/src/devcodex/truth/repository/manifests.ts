/** What a package says of itself, in `package.json`, `pyproject.toml` or `Cargo.toml`. */
import { query, type Files, type Query } from '../../../core/files/files';
import { parseJson, properties, propertyAt, spanOf, type JsonProperty } from '../../../core/json/document';
import { child } from '../../../core/paths';
import { toml } from '../../../core/runtime/libraries';
import { escapeRegExp } from '../../../core/text/regExp';
import type { Span } from '../../../core/text/textFile';
import { isRecord } from '../../../core/values';

export interface Field {
  /** As the manifest spells it, such as `engines.node`. */
  readonly key: string;
  readonly text: string;
  /** That of the key. */
  readonly span: Span | undefined;
}

export type FieldName = 'name' | 'version' | 'license' | 'packageManager' | 'node' | 'python' | 'rust';

export interface Manifest extends Partial<Readonly<Record<FieldName, Field>>> {
  readonly path: string;
  /** False while it does not parse. Then it says nothing, and so nothing can be held against it. */
  readonly isSound: boolean;
}

export interface NpmManifest extends Manifest {
  readonly scripts: ReadonlyMap<string, Field>;
  /** By name. A package may be declared in several kinds of dependency. */
  readonly dependencies: ReadonlyMap<string, readonly Field[]>;
}

const DEPENDENCY_KINDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

function jsonField({ name, key, value }: JsonProperty): Field {
  return { key: name, text: String(value.value), span: spanOf(key) };
}

/** Also reads a `plugin.json`. */
export const npmManifestAt: Query<NpmManifest | undefined> = query((files, path) => {
  if (files.kind(path) !== 'file') return undefined;
  const document = parseJson(files.read(path)?.text ?? '');
  const root = document.fault ? undefined : document.root;
  const members = (key: string): Field[] => properties(propertyAt(root, key)?.value).map(jsonField);
  const field = (...keys: string[]): Field | undefined => {
    const property = propertyAt(root, ...keys);
    return property?.value.type === 'string' ? { ...jsonField(property), key: keys.join('.') } : undefined;
  };
  const dependencies = new Map<string, Field[]>();
  for (const declared of DEPENDENCY_KINDS.flatMap(members)) {
    dependencies.set(declared.key, [...(dependencies.get(declared.key) ?? []), declared]);
  }
  return {
    path,
    isSound: root?.type === 'object',
    name: field('name'),
    version: field('version'),
    license: field('license') ?? field('license', 'type'),
    packageManager: field('packageManager'),
    node: field('engines', 'node'),
    scripts: new Map(members('scripts').map((script) => [script.key, script])),
    dependencies,
  };
});

export function packageIn(files: Files, folder: string): NpmManifest | undefined {
  return npmManifestAt(files, child(folder, 'package.json'));
}

function valueAt(document: unknown, dotted: string): unknown {
  return dotted.split('.').reduce((table, key) => (isRecord(table) ? table[key] : undefined), document);
}

/** The TOML library keeps no positions, so the key is looked for in the text below its table's header. */
function keySpan(text: string, table: string, key: string): Span | undefined {
  const header = text.indexOf(`[${table}]`);
  const found = header === -1 ? -1 : text.slice(header).search(new RegExp(`^${escapeRegExp(key)}[ \\t]*[=.]`, 'm'));
  return found === -1 ? undefined : { start: header + found, end: header + found + key.length };
}

/** Reads each field from the first of the tables that has it as a string. Undefined if there is no such table. */
function tomlManifest(
  files: Files,
  path: string,
  tables: readonly string[],
  keys: Partial<Record<FieldName, string>>,
): Manifest | undefined {
  if (files.kind(path) !== 'file') return undefined;
  const text = files.read(path)?.text;
  let document: unknown;
  try {
    if (text !== undefined) document = toml.parse(text);
  } catch {
    // It is not sound, as below.
  }
  if (text === undefined || document === undefined) return { path, isSound: false };
  if (!tables.some((table) => isRecord(valueAt(document, table)))) return undefined;
  const field = (key: string): Field | undefined => {
    for (const table of tables) {
      const value = valueAt(document, `${table}.${key}`);
      const written = isRecord(value) ? value.text : value;
      if (typeof written === 'string') return { key, text: written, span: keySpan(text, table, key) };
    }
    return undefined;
  };
  const fields = Object.entries(keys).map(([name, key]): [string, Field | undefined] => [name, field(key)]);
  return { path, isSound: true, ...Object.fromEntries(fields) };
}

const COMMON_KEYS = { name: 'name', version: 'version', license: 'license' };

export const pythonManifestIn: Query<Manifest | undefined> = query((files, folder) =>
  tomlManifest(files, child(folder, 'pyproject.toml'), ['project'], { ...COMMON_KEYS, python: 'requires-python' }),
);

/** A crate may take its fields from its workspace, and a workspace may have no crate at its root. */
export const rustManifestIn: Query<Manifest | undefined> = query((files, folder) =>
  tomlManifest(files, child(folder, 'Cargo.toml'), ['package', 'workspace.package'], {
    ...COMMON_KEYS,
    rust: 'rust-version',
  }),
);

export function manifestIn(files: Files, folder: string): Manifest | undefined {
  return packageIn(files, folder) ?? pythonManifestIn(files, folder) ?? rustManifestIn(files, folder);
}
