import type { Disk, Entry } from '../../server/src/core/files/disk';
import { FileStore } from '../../server/src/core/files/fileStore';
import { declaredEncoding } from '../../server/src/core/files/settingsFile';
import type { Writer } from '../../server/src/core/files/writer';
import { child, compareStrings, join } from '../../server/src/core/paths';
import { applyEdits } from '../../server/src/core/text/edits';
import { encode, UTF8 } from '../../server/src/core/text/encoding';
import { TextFile } from '../../server/src/core/text/textFile';
import type { Fixture } from './workspace';

export const MEMORY_ROOT = '/in-memory/work';

/** A workspace at `MEMORY_ROOT` that never touches the disk, for tests that run by the thousand. */
export function memoryWorkspace(fixture: Fixture) {
  const path = (name: string) => join(MEMORY_ROOT, name);
  const content = new Map(Object.entries(fixture).map(([name, text]) => [path(name), Buffer.from(text)]));
  const below = (folder: string) => [...content.keys()].filter((each) => each.startsWith(child(folder, '')));
  const disk: Disk = {
    stat: (at) => {
      const size = content.get(at)?.length;
      if (size !== undefined) return { kind: 'file', size, mtimeMs: 0 };
      return below(at).length > 0 ? { kind: 'directory', size: 0, mtimeMs: 0 } : undefined;
    },
    list: (folder) =>
      [...new Set(below(folder).map((each) => each.slice(child(folder, '').length).split('/')[0]))]
        .sort(compareStrings)
        .map((name): Entry => ({ name, kind: content.has(child(folder, name)) ? 'file' : 'directory', isLink: false })),
    readBytes: (at) => content.get(at)!,
  };
  const files = () => new FileStore({ folders: [MEMORY_ROOT], disk });
  const declared = (at: string) => ({ encoding: declaredEncoding(files(), at), bom: false });
  const textFile = (at: string) => files().read(at) ?? new TextFile(at, '', declared(at));
  const writer: Writer = {
    edit: async (at, compute) => {
      const file = textFile(at);
      content.set(at, encode(applyEdits(file, await compute(file)), file.storage));
    },
    create: async (at, text) =>
      !content.has(at) &&
      Boolean(content.set(at, typeof text === 'string' ? encode(text, declared(at)) : Buffer.from(text))),
    store: async (at, text) => void content.set(at, Buffer.from(text)),
    convertToUtf8: async (at) =>
      void content.set(at, encode(textFile(at).raw, { encoding: UTF8, bom: declared(at).encoding !== UTF8 })),
    rename: async (from, to) => !content.has(to) && content.set(to, content.get(from)!).delete(from),
    remove: async (at) => void content.delete(at),
  };
  return { path, content, writer, files };
}
