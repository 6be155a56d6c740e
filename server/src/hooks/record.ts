/** What is kept of a conversation from one hook to the next: paths, stamps and digests, and no text of a file. */
import * as fs from 'node:fs';
import { renameWhile, withLock, type GuardedParts, type Layout, type Role, type Trace } from '../service/agents';
import { child, sha256 } from '../service/basics';
import type { Entry } from './ledger';

const VERSION = 1;
const FOLDER = '.agent-contracts/hooks';
const MAX_RECORDS = 50;
const RECORD_NAME = /^[0-9a-f]{32}\.json$/;
/** A hook ends within 5 seconds, so an older lock is that of one which its host killed. */
const STALE_LOCK_MS = 6000;

/** One check, as it last came out. */
export interface Part {
  readonly trace: Trace;
  readonly entries: readonly Entry[];
}

export interface Conversation {
  /** Absent until the baseline is taken. */
  layout?: Layout;
  /** By family. */
  checks: Record<string, Part & { readonly paths: readonly string[] }>;
  role?: Role;
  /** What `check --as` adds for the role. */
  roleCheck?: Part & { readonly guarded: GuardedParts };
  /** A prompt with none of these needs no engine. */
  promptWords?: readonly string[];
  /** What the wrap-up compares with. */
  snapshot?: unknown;
  /** A tool call has begun, so what changes is the conversation's own. */
  isInCall?: boolean;
  /** Present while a wrap-up is asked for: its items that have already held up a stop. */
  wrapUp?: string[];
  /** The answer to a prompt that the host would have dropped. It goes with the next tool's result. */
  owed?: 'brief' | 'wrap-up';
  /** How many hooks in a row ran out of time, and until when no other tries. */
  timeouts?: number;
  pausedUntil?: number;
}

/** The file of one conversation. */
export class RecordFile {
  readonly #folder: string;
  readonly #path: string;

  constructor(
    private readonly project: string,
    sessionId: string,
  ) {
    this.#folder = child(project, FOLDER);
    this.#path = child(this.#folder, `${sha256(sessionId).slice(0, 32)}.json`);
  }

  get exists(): boolean {
    return fs.existsSync(this.#path);
  }

  /** Lets `change` work on the record. Parallel hooks take turns. If it throws, the record stays as it was. */
  async update<T>(change: (conversation: Conversation) => Promise<T>): Promise<T> {
    const isNew = !this.exists;
    if (isNew) this.#makeFolder();
    const locked = async (): Promise<T> => {
      const stored = this.#read();
      const conversation = (stored === undefined ? { checks: {} } : JSON.parse(stored)) as Conversation;
      const result = await change(conversation);
      const json = JSON.stringify(conversation);
      if (json !== stored) await this.#write(json);
      return result;
    };
    const result = await withLock(this.#path, locked, STALE_LOCK_MS);
    if (isNew) this.#dropOldest();
    return result;
  }

  /** All of the file before the conversation. The digest shows any damage, and a record copied from another project. */
  #headFor(json: string): string {
    return `{"version":${VERSION},"digest":"${sha256(this.project + json).slice(0, 16)}","conversation":`;
  }

  /** The conversation's JSON. Undefined for a record that is missing, damaged or of another version. */
  #read(): string | undefined {
    if (!fs.lstatSync(this.#path, { throwIfNoEntry: false })?.isFile()) return undefined;
    const text = fs.readFileSync(this.#path, 'utf8');
    const json = text.slice(this.#headFor('').length, -1);
    return text === `${this.#headFor(json)}${json}}` ? json : undefined;
  }

  /** It is not flushed: a hook must be quick, and a lost record only begins the conversation anew. */
  async #write(json: string): Promise<void> {
    const temporary = `${this.#path}.tmp`;
    fs.rmSync(temporary, { force: true });
    fs.writeFileSync(temporary, `${this.#headFor(json)}${json}}`, { flag: 'wx' });
    await renameWhile(() => true, temporary, this.#path);
  }

  #makeFolder(): void {
    fs.mkdirSync(this.#folder, { recursive: true });
    const ignoreFile = child(this.#folder, '.gitignore');
    if (!fs.lstatSync(ignoreFile, { throwIfNoEntry: false })) fs.writeFileSync(ignoreFile, '*\n');
  }

  #dropOldest(): void {
    const newestFirst = fs
      .readdirSync(this.#folder)
      .filter((name) => RECORD_NAME.test(name))
      .map((name) => child(this.#folder, name))
      .map((path) => ({ path, time: fs.lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => b.time - a.time);
    for (const { path } of newestFirst.slice(MAX_RECORDS)) fs.rmSync(path, { force: true });
  }
}
