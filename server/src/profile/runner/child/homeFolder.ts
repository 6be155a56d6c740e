/** `ctx.home`, over a folder that is ours to change. */
/* eslint-disable @typescript-eslint/require-await -- The interface is asynchronous, and a mistake must reject. */
import * as fs from 'node:fs';
import { messageOf } from '../../../core/errors';
import { t } from '../../../core/language';
import { child, compareStrings, dirname, join } from '../../../core/paths';
import { decode } from '../../../core/text/encoding';
import { describe, ProfileError } from '../../sdk/host';
import { homeSegments } from '../../sdk/tables/paths';
import type { ProfileHomeFacade, ProfileHomeListItem, ProfileHomeWriteMode } from '../../sdk/types/home';
import type { ProfileJsonValue } from '../../sdk/types/messages';

/** Links are followed, so that nothing in the copy leads back to a real file. `above` stops a loop of them. */
export function copyFolder(from: string, to: string, above: readonly string[] = []): void {
  fs.mkdirSync(to, { recursive: true });
  const real = fs.existsSync(from) ? fs.realpathSync(from) : undefined;
  if (real === undefined || above.includes(real)) return;
  for (const name of fs.readdirSync(from)) {
    const source = child(from, name);
    const stat = fs.existsSync(source) ? fs.statSync(source) : undefined;
    if (stat?.isDirectory()) copyFolder(source, child(to, name), [...above, real]);
    else if (stat?.isFile()) fs.writeFileSync(child(to, name), fs.readFileSync(source));
  }
}

function normalized(path: unknown): string {
  const segments = typeof path === 'string' ? homeSegments(path) : undefined;
  if (segments) return segments.join('/');
  throw new ProfileError(
    t(
      `${describe(path)} is no path in the home. It must be relative, with no ".", ".." or empty segment.`,
      `${describe(path)} 不是合法的 home 路径。它必须是相对路径，且不含“.”、“..”或空路径段。`,
    ),
  );
}

function missing(path: string): Error {
  const error = new ProfileError(t(`The home has no file ${path}.`, `home 中没有文件 ${path}。`));
  // Profiles test for this code, as the host lets Node's own error through.
  return Object.assign(error, { code: 'ENOENT' });
}

function itemsIn(root: string, folder: string): ProfileHomeListItem[] {
  const at = join(root, folder);
  return (fs.existsSync(at) ? fs.readdirSync(at, { withFileTypes: true }) : []).map((entry) => ({
    name: entry.name,
    path: folder ? `${folder}/${entry.name}` : entry.name,
    kind: entry.isDirectory() ? 'directory' : 'file',
  }));
}

/** Writes to `root`, and reads what is not there from `fallback`. `written` receives each path that was really written. */
export function homeAt(
  root: string,
  { fallback, written }: { fallback?: string; written?: Set<string> } = {},
): ProfileHomeFacade {
  const roots = fallback === undefined ? [root] : [root, fallback];
  const find = (path: string): string | undefined =>
    roots.map((each) => join(each, normalized(path))).find(fs.existsSync);
  const read = (path: string): string => {
    const file = find(path);
    if (file === undefined) throw missing(path);
    const bytes = fs.readFileSync(file);
    return (decode(bytes)?.raw ?? bytes.toString()).replace(/\r\n?/g, '\n');
  };
  const put = (
    path: string,
    mode: ProfileHomeWriteMode | undefined,
    write: (file: string) => void,
  ): { written: boolean } => {
    const file = join(root, normalized(path));
    if ((mode ?? 'create') === 'create' && fs.existsSync(file)) return { written: false };
    fs.mkdirSync(dirname(file), { recursive: true });
    write(file);
    written?.add(normalized(path));
    return { written: true };
  };
  const remove = (file: string): void => fs.rmSync(file, { recursive: true, force: true });
  const home: ProfileHomeFacade = {
    root,
    readText: async (path) => read(path),
    async readJson(path) {
      const text = read(path);
      try {
        return JSON.parse(text) as ProfileJsonValue;
      } catch (error) {
        const cause = messageOf(error);
        throw new ProfileError(
          t(`${path} in the home is not valid JSON: ${cause}`, `home 中的 ${path} 不是有效的 JSON：${cause}`),
        );
      }
    },
    writeText: async (path, text, options) => put(path, options?.mode, (file) => fs.writeFileSync(file, text)),
    writeJson: async (path, value, options) => home.writeText(path, `${JSON.stringify(value, null, 4)}\n`, options),
    async move(from, to, options) {
      const source = join(root, normalized(from));
      return put(to, options?.mode, (file) => {
        if (!fs.existsSync(source)) throw missing(from);
        remove(file);
        fs.renameSync(source, file);
      });
    },
    exists: async (path) => find(path) !== undefined,
    async list(folder = '') {
      const items = roots.toReversed().flatMap((each) => itemsIn(each, folder.trim() && normalized(folder)));
      return [...new Map(items.map((item) => [item.path, item])).values()].sort((a, b) =>
        compareStrings(a.path, b.path),
      );
    },
    remove: async (path) => remove(join(root, normalized(path))),
    async clear() {
      remove(root);
      fs.mkdirSync(root);
    },
  };
  return home;
}
