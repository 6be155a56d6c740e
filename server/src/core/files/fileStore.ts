import { MAX_FILE_BYTES } from '../limits';
import { dirname, isInside, upwardsFrom } from '../paths';
import type { TextFile } from '../text/textFile';
import type { Content } from './content';
import { Cell, Dependencies, type Derivation } from './dependencies';
import { nodeDisk, type Disk, type Entry, type Kind, type Stat } from './disk';
import type { Files, ReadFailure } from './files';
import { Overlay } from './overlay';
import { declaredEncoding } from './settingsFile';

/** The questions that can be asked about a path. */
interface Answers {
  content: ReturnType<Overlay['content']>;
  saved: Content;
  kind: Kind | undefined;
  list: readonly Entry[];
  stat: Stat | undefined;
}
type Question = keyof Answers;

const ASK: { [Q in Question]: (overlay: Overlay, path: string, encoding: string) => Answers[Q] } = {
  content: (overlay, path, encoding) => overlay.content(path, encoding),
  saved: (overlay, path, encoding) => overlay.saved(path, encoding),
  kind: (overlay, path) => overlay.kind(path),
  list: (overlay, path) => overlay.list(path),
  stat: (overlay, path) => overlay.disk.stat(path),
};
const QUESTIONS = Object.keys(ASK) as Question[];

interface Answer {
  readonly cell: Cell;
  readonly value: unknown;
  /** The encoding in which the text was read. */
  readonly encoding: string;
}

/** The answers about one path. Paths form a tree, because an event for a folder stands for everything in it. */
interface Asked {
  readonly path: string;
  readonly answers: Partial<Record<Question, Answer>>;
  children?: Set<Asked>;
}

function isSame(question: Question, before: unknown, after: unknown): boolean {
  if (question !== 'content' && question !== 'saved') return JSON.stringify(before) === JSON.stringify(after);
  const a = before as Answers['content'];
  const b = after as Answers['content'];
  const rest = ({ file, failure, garbled }: Answers['content']): string =>
    JSON.stringify([file?.storage, failure, garbled]);
  return a.file?.raw === b.file?.raw && rest(a) === rest(b);
}

export interface FileStoreOptions {
  /** The working directory, or the workspace folders. */
  readonly folders: readonly string[];
  readonly disk?: Disk;
  readonly open?: ReadonlyMap<string, string>;
}

/** `Files`, with the means to learn of changes. */
export class FileStore implements Files {
  readonly dependencies = new Dependencies<Files>(this);
  readonly folders: readonly string[];
  /** Rises whenever an answer that was given may no longer hold. */
  revision = 0;
  /** Told of each folder whose content an answer depends on, perhaps repeatedly. */
  onFolderNeeded: ((folder: string) => void) | undefined;
  readonly #overlay: Overlay;
  readonly #asked = new Map<string, Asked>();

  constructor({ folders, disk = nodeDisk, open }: FileStoreOptions) {
    this.folders = folders;
    this.#overlay = new Overlay(disk, new Map(open));
  }

  read(path: string): TextFile | undefined {
    return this.#content(path).file;
  }

  readSaved(path: string): TextFile | undefined {
    return this.#ask('saved', path, declaredEncoding(this, path)).file;
  }

  /** As `readSaved`, but it also sees a change that has not been reported yet. */
  readSavedNow(path: string): TextFile | undefined {
    return this.#overlay.saved(path, declaredEncoding(this, path)).file;
  }

  failure(path: string): ReadFailure | undefined {
    return this.#content(path).failure;
  }

  /** True when the editor shows the file in the wrong encoding, so that saving an edit would destroy its text. */
  isGarbled(path: string): boolean {
    return this.#content(path).garbled === true;
  }

  kind(path: string): Kind | undefined {
    return this.#ask('kind', path);
  }

  list(folder: string): readonly Entry[] {
    return this.#ask('list', folder);
  }

  stat(path: string): Stat | undefined {
    return this.#ask('stat', path);
  }

  bytes(path: string, maxBytes = MAX_FILE_BYTES): Buffer | undefined {
    const stat = this.stat(path);
    try {
      return stat?.kind === 'file' && stat.size <= maxBytes ? this.disk.readBytes(path) : undefined;
    } catch {
      return undefined;
    }
  }

  workingFolder(path: string): string {
    const holders = this.folders.filter((folder) => isInside(path, folder)).sort((a, b) => b.length - a.length);
    return holders[0] ?? this.folders[0] ?? dirname(path);
  }

  derive<T>(derivation: Derivation<Files, T>, key: string): T {
    return this.dependencies.derive(derivation, key);
  }

  get disk(): Disk {
    return this.#overlay.disk;
  }

  get open(): ReadonlyMap<string, string> {
    return this.#overlay.open;
  }

  /** A store with the same open documents and nothing cached. */
  fork(folders = this.folders): FileStore {
    return new FileStore({ folders, disk: this.disk, open: this.open });
  }

  /** Lays an editor's text over a file, or with `undefined` takes it away. */
  setOpenText(path: string, text: string | undefined): void {
    const wasOpen = this.open.has(path);
    if (text === undefined) this.#overlay.open.delete(path);
    else this.#overlay.open.set(path, text);
    if (wasOpen && text !== undefined) this.#verify(this.#asked.get(path), ['content']);
    else this.changed([path]);
  }

  /** Asks again about these files or folders. Only an answer that differs makes its dependants stale. */
  changed(paths: Iterable<string>): void {
    this.#overlay.forgetSaved();
    const below = new Set<Asked>();
    const above = new Set<string>();
    for (const path of paths) {
      const asked = this.#asked.get(path);
      if (asked) below.add(asked);
      for (const folder of upwardsFrom(dirname(path))) above.add(folder);
    }
    for (const asked of below) {
      this.#verify(asked, QUESTIONS);
      for (const inner of asked.children ?? []) below.add(inner);
    }
    for (const folder of above) this.#verify(this.#asked.get(folder), ['kind', 'list']);
  }

  /** Whether anything was asked about the path, below it, or about what its folder holds. */
  caresAbout(path: string): boolean {
    return this.#asked.has(path) || this.#asked.get(dirname(path))?.answers.list !== undefined;
  }

  /** Forgets what nothing depends on, such as the paths that were probed while one was being typed. */
  collect(): void {
    this.revision++;
    this.dependencies.collect();
    for (const asked of [...this.#asked.values()].reverse()) {
      for (const question of QUESTIONS) {
        if (asked.answers[question]?.cell.dependants.size === 0) asked.answers[question] = undefined;
      }
      if (asked.children?.size || QUESTIONS.some((question) => asked.answers[question])) continue;
      this.#asked.delete(asked.path);
      this.#asked.get(dirname(asked.path))?.children?.delete(asked);
    }
  }

  #content(path: string): Answers['content'] {
    return this.#ask('content', path, declaredEncoding(this, path));
  }

  #ask<Q extends Question>(question: Q, path: string, encoding = ''): Answers[Q] {
    const { answers } = this.#node(path);
    if (question === 'list' && !answers.list) this.onFolderNeeded?.(path);
    // Drops a text that was read in another encoding. Its dependants also read the settings, so are stale already.
    if (answers[question]?.encoding !== encoding) answers[question] = undefined;
    const answer = (answers[question] ??= {
      cell: new Cell(),
      value: ASK[question](this.#overlay, path, encoding),
      encoding,
    });
    this.dependencies.read(answer.cell);
    return answer.value as Answers[Q];
  }

  #verify(asked: Asked | undefined, questions: readonly Question[]): void {
    for (const question of questions) {
      const answer = asked?.answers[question];
      if (!answer) continue;
      const value = ASK[question](this.#overlay, asked.path, answer.encoding);
      if (isSame(question, answer.value, value)) continue;
      asked.answers[question] = { ...answer, cell: new Cell(), value };
      this.revision++;
      answer.cell.invalidate();
    }
  }

  #node(path: string): Asked {
    const known = this.#asked.get(path);
    if (known) return known;
    const asked: Asked = { path, answers: {} };
    if (dirname(path) !== path) (this.#node(dirname(path)).children ??= new Set()).add(asked);
    this.#asked.set(path, asked);
    this.onFolderNeeded?.(dirname(path));
    return asked;
  }
}
