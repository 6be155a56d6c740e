/** `agent-contracts.json`, as far as reading and writing other files depends on it. */
import { globMatcher, type Matcher } from '../globs';
import { parseJson, propertyAt, type JsonDocument, type JsonNode } from '../json/document';
import { child, dirname } from '../paths';
import { encodingNamed, UTF8 } from '../text/encoding';
import { query, type Files } from './files';

export const SETTINGS_FILE = 'agent-contracts.json';

/** Settings for some files. */
export interface Layer {
  readonly matches: Matcher;
  readonly node: JsonNode | undefined;
}

export interface SettingsFile {
  readonly path: string;
  readonly folder: string;
  readonly document: JsonDocument;
  /** The top level, which is for every file, and then each override. A later one wins. */
  readonly layers: readonly Layer[];
}

/** Matches the files that are always UTF-8: the settings themselves, and what only programs write. */
const ALWAYS_UTF8 =
  /\/(?:agent-contracts|package)\.json$|\/(?:\.agent-contracts|\.compiled|\.git|node_modules)(?:\/|$)|\/\.(?:memory|runtime-state)\/.*\.json$/;

function itemsOf(array: JsonNode | undefined): JsonNode[] {
  return array?.type === 'array' ? (array.children ?? []) : [];
}

/** Matches the globs of a list in the settings. */
export function matcherOf(folder: string, array: JsonNode | undefined): Matcher {
  const globs = itemsOf(array).flatMap(({ value }: { value?: unknown }) => (typeof value === 'string' ? [value] : []));
  return globMatcher(folder, globs);
}

/** The nearest settings file at or above a folder. */
export const settingsFileIn: (files: Files, folder: string) => SettingsFile | undefined = query((files, folder) => {
  const path = child(folder, SETTINGS_FILE);
  if (files.kind(path) !== 'file') {
    return dirname(folder) === folder ? undefined : settingsFileIn(files, dirname(folder));
  }
  const document = parseJson(files.read(path)?.text ?? '', { comments: true });
  const overrides = itemsOf(propertyAt(document.root, 'overrides')?.value).map((node) => ({
    matches: matcherOf(folder, propertyAt(node, 'files')?.value),
    node,
  }));
  return { path, folder, document, layers: [{ matches: () => true, node: document.root }, ...overrides] };
});

const encodingLayersIn = query((files, folder) =>
  (settingsFileIn(files, folder)?.layers ?? []).flatMap(({ matches, node }) => {
    const label: unknown = propertyAt(node, 'encoding')?.value.value;
    const encoding = typeof label === 'string' ? encodingNamed(label) : undefined;
    return encoding === undefined ? [] : [{ matches, encoding }];
  }),
);

export function canDeclareEncoding(path: string): boolean {
  return !ALWAYS_UTF8.test(path);
}

/** The encoding of a file that has no byte-order mark. */
export function declaredEncoding(files: Files, path: string): string {
  if (!canDeclareEncoding(path)) return UTF8;
  return encodingLayersIn(files, dirname(path)).findLast(({ matches }) => matches(path))?.encoding ?? UTF8;
}
