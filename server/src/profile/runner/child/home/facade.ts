/** `ctx.home`, over the copy of a home. */
/* eslint-disable @typescript-eslint/require-await -- The interface is asynchronous, and a mistake must reject. */
import { messageOf } from '../../../../core/errors';
import { t } from '../../../../core/language';
import { compareStrings } from '../../../../core/paths';
import { describe, ProfileError } from '../../../sdk/host';
import type { ProfileHomeFacade, ProfileHomeListItem, ProfileHomeWriteMode } from '../../../sdk/types/home';
import type { ProfileJsonValue } from '../../../sdk/types/messages';
import { homeSegments } from '../../../upstream/paths';
import { below, copyTree, type HomeCopy } from './copy';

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

function itemsIn({ store }: HomeCopy, folder: string): ProfileHomeListItem[] {
  return (store.kind(folder) === 'directory' ? store.names(folder) : []).flatMap((name) => {
    const path = below(folder, name);
    const kind = store.kind(path);
    return kind ? [{ name, path, kind }] : [];
  });
}

/** Makes `ctx.home`, which writes to `copy` and also reads from `fallback`. `written` collects the paths written. */
export function homeOver(
  copy: HomeCopy,
  { fallback, written }: { fallback?: HomeCopy; written?: Set<string> } = {},
): ProfileHomeFacade {
  const copies = fallback ? [copy, fallback] : [copy];
  const read = (path: string): string => {
    const bytes = copies.find(({ store }) => store.kind(normalized(path)) === 'file')?.store.read(normalized(path));
    if (!bytes) throw missing(path);
    return new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  };
  const put = (
    path: string,
    mode: ProfileHomeWriteMode | undefined,
    write: (path: string) => void,
  ): { written: boolean } => {
    if ((mode ?? 'create') === 'create' && copy.store.kind(path)) return { written: false };
    write(path);
    written?.add(path);
    return { written: true };
  };
  const home: ProfileHomeFacade = {
    get root() {
      return copy.root;
    },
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
    writeText: async (path, text, options) =>
      put(normalized(path), options?.mode, (file) => copy.store.write(file, Buffer.from(text))),
    writeJson: async (path, value, options) => home.writeText(path, `${JSON.stringify(value, null, 4)}\n`, options),
    async move(from, to, options) {
      const { store } = copy;
      const source = normalized(from);
      return put(normalized(to), options?.mode, (target) => {
        if (!store.kind(source)) throw missing(from);
        if (`${target}/`.startsWith(`${source}/`)) {
          throw new ProfileError(t(`${from} cannot be moved into itself.`, `不能把 ${from} 移动到它自身之中。`));
        }
        store.remove(target);
        copyTree(store, source, store, target);
        store.remove(source);
      });
    },
    exists: async (path) => copies.some(({ store }) => store.kind(normalized(path))),
    async list(folder = '') {
      const items = copies.toReversed().flatMap((each) => itemsIn(each, folder.trim() && normalized(folder)));
      return [...new Map(items.map((item) => [item.path, item])).values()].sort((a, b) =>
        compareStrings(a.path, b.path),
      );
    },
    remove: async (path) => copy.store.remove(normalized(path)),
    clear: async () => copy.store.names('').forEach((name) => copy.store.remove(name)),
  };
  return home;
}
