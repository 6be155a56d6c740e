/** Loads one of our bundles through V8's code cache, which saves most of the time spent compiling it. */
import * as fs from 'node:fs';
import * as path from 'node:path';
import { Script } from 'node:vm';
import { IS_SERVER } from './serverHeap';

/** Each build and Node version has its own cache files, so only this many of the newest are kept. */
const MAX_CACHE_FILES = 40;
/** The size of a cache file's header, which lists the names of its `parts`. */
const HEADER_BYTES = 256;

interface Cache {
  /** The parts of the bundle (see `partsUsed`) whose compiled functions the cache holds. */
  readonly parts: readonly string[];
  readonly code: Buffer;
}

function cacheFolder(): string | undefined {
  const { AGENT_CONTRACTS_CACHE: chosen, XDG_CACHE_HOME: xdg, LOCALAPPDATA: local, HOME: home } = process.env;
  if (chosen !== undefined) return chosen === '' || chosen === 'off' ? undefined : chosen;
  const base = local ?? xdg ?? (home && path.join(home, process.platform === 'darwin' ? 'Library/Caches' : '.cache'));
  return base && path.isAbsolute(base) ? path.join(base, 'agent-contracts', 'code') : undefined;
}

/**
 * Reads a cache file, unless it is damaged. V8 checks only a cache's version and crashes on bad content, so the file
 * holds the cache twice: comparing the halves is many times faster than loading Node's module for a checksum.
 */
function readCache(file: string): Cache | undefined {
  try {
    const stored = fs.readFileSync(file);
    const data = stored.subarray(0, stored.length / 2);
    if (data.length <= HEADER_BYTES || !data.equals(stored.subarray(data.length))) return undefined;
    return { parts: data.toString('latin1', 0, HEADER_BYTES).match(/\S+/g) ?? [], code: data.subarray(HEADER_BYTES) };
  } catch {
    return undefined;
  }
}

function writeCache(file: string, { parts, code }: Cache): void {
  const header = Buffer.alloc(HEADER_BYTES, ' ');
  header.write(parts.join(' '), 'latin1');
  const folder = path.dirname(file);
  const temporary = `${file}.${process.pid}.v8`;
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    try {
      fs.writeFileSync(temporary, Buffer.concat([header, code, header, code]));
      fs.renameSync(temporary, file);
    } finally {
      fs.rmSync(temporary, { force: true });
    }
    const newestFirst = fs
      .readdirSync(folder)
      .filter((name) => /-[0-9a-f]{16}-.*\.v8$/.test(name))
      .map((name) => ({ name, time: fs.statSync(path.join(folder, name)).mtimeMs }))
      .sort((a, b) => b.time - a.time);
    for (const { name } of newestFirst.slice(MAX_CACHE_FILES)) fs.rmSync(path.join(folder, name));
  } catch {
    // Without a cache the next start is only slower.
  }
}

const unwritten: (() => void)[] = [];

/** Writes the pending code caches. It runs on exit; a process that expects to be killed calls it earlier. */
export function writeCodeCaches(): void {
  for (const write of unwritten.splice(0)) write();
}

/**
 * Runs a bundle and returns its exports. The digest on its first line names its cache, which is written on exit so that
 * it holds the functions that ran. Each `purpose` has its own cache, because it runs different functions. A bundle may
 * also export `partsUsed`: a run that used a part which the cache lacks then adds it.
 */
export function loadBundle(file: string, purpose = IS_SERVER ? 'lsp' : 'any'): unknown {
  const source = fs.readFileSync(file, 'latin1');
  const folder = cacheFolder();
  const digest = /^\/\/ ([0-9a-f]{16})\n/.exec(source)?.[1];
  const name = [path.basename(file, '.js'), digest, purpose, process.versions.v8, process.arch].join('-');
  const cacheFile = folder && digest && path.join(folder, `${name}.v8`);
  const cache = cacheFile ? readCache(cacheFile) : undefined;
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
  const script = new Script(wrapped, { filename: file, cachedData: cache?.code });
  const module: { exports: { partsUsed?(): Iterable<string> } } = { exports: {} };
  const run = script.runInThisContext() as (...values: unknown[]) => void;
  run(module.exports, require, module, file, path.dirname(file));
  if (cacheFile) {
    if (unwritten.length === 0) process.once('exit', writeCodeCaches);
    unwritten.push(() => {
      const held = script.cachedDataRejected ? undefined : cache?.parts;
      const parts = [...new Set([...(held ?? []), ...(module.exports.partsUsed?.() ?? [])])];
      if (parts.length !== held?.length) writeCache(cacheFile, { parts, code: script.createCachedData() });
    });
  }
  return module.exports;
}
