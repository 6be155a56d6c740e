/** Edits of `agent-contracts.json` that change the settings of a single file. */
import type { Files } from '../files/files';
import { SETTINGS_FILE, settingsFileIn } from '../files/settingsFile';
import { globFor } from '../globs';
import { propertyAt, valueOf } from '../json/document';
import { addMissing, appendItems, setValue } from '../json/edits';
import { child, dirname, relative } from '../paths';
import type { FileChange } from '../rules/rule';
import { isRecord } from '../values';

/** Whether an override sets these values and nothing else. */
function setsOnly(override: unknown, values: object): boolean {
  return isRecord(override) && JSON.stringify({ ...override, files: undefined }) === JSON.stringify(values);
}

/** The change that gives a file `values` in a final override. Undefined if the settings are broken or out of reach. */
export function overrideFor(files: Files, path: string, values: object): FileChange | undefined {
  const settings = settingsFileIn(files, dirname(path));
  const folder = settings?.folder ?? files.workingFolder(path);
  const glob = globFor(relative(folder, path));
  const override = { files: [glob], ...values };
  if (glob.startsWith('../')) return undefined;
  if (!settings) {
    const create = `${JSON.stringify({ version: 1, overrides: [override] }, undefined, 2)}\n`;
    return { path: child(folder, SETTINGS_FILE), create };
  }
  const { root, fault } = settings.document;
  const file = files.read(settings.path);
  if (!file || fault || root?.type !== 'object') return undefined;
  const overrides = propertyAt(root, 'overrides')?.value;
  if (!overrides) return { path: file.path, edits: addMissing(file, root, { overrides: [override] }) };
  if (overrides.type !== 'array') return undefined;
  const last = overrides.children?.at(-1);
  const globs = last && setsOnly(valueOf(last), values) ? propertyAt(last, 'files')?.value : undefined;
  // Join the last override's globs, unless one begins with `!`: that exception would outrank the new glob.
  const canJoin = globs?.type === 'array' && !JSON.stringify(valueOf(globs)).includes('"!');
  return {
    path: file.path,
    edits: [canJoin ? appendItems(file, globs, [glob]) : appendItems(file, overrides, [override])],
  };
}

/** Declares a file's encoding. An override that is for this file alone is changed in place. */
export function encodingOverrideFor(files: Files, path: string, encoding: string): FileChange | undefined {
  const settings = settingsFileIn(files, dirname(path));
  const deciding = settings?.layers.findLast(
    ({ matches, node }) => propertyAt(node, 'encoding') && matches(path),
  )?.node;
  const globs = propertyAt(deciding, 'files')?.value;
  const value = propertyAt(deciding, 'encoding')?.value;
  const isOwn =
    settings &&
    globs &&
    globs.children?.length === 1 &&
    globs.children[0]?.value === globFor(relative(settings.folder, path));
  return isOwn && value
    ? { path: settings.path, edits: [setValue(value, encoding)] }
    : overrideFor(files, path, { encoding });
}
