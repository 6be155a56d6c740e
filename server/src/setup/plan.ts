import * as fs from 'node:fs';
import { Refusal } from '../core/errors';
import { realPath, refuseReadOnly } from '../core/files/diskWriter';
import type { Files } from '../core/files/files';
import type { Writer } from '../core/files/writer';
import { t } from '../core/language';
import { dirname, isInside, join, upwardsFrom } from '../core/paths';
import { editsTowards } from '../core/text/difference';
import { settingsInvalid } from './invalid';

/** From a file's text to its next. A missing file is empty, and one that becomes empty is removed. */
type Step = (text: string) => string;

export interface FileChange {
  /** Relative to the project. */
  readonly name: string;
  readonly path: string;
  readonly before: string;
  after: string;
  readonly steps: Step[];
  /** It is the launcher's, and is written whole. */
  readonly isOurs: boolean;
  /** A link leads to it, so it stays even when empty. */
  isLinked: boolean;
}

/** The changes to all files. They are worked out first, so that a refusal leaves every file as it was. */
export class Plan {
  /** By real path, because `CLAUDE.md` is often a link to `AGENTS.md`. */
  readonly #files = new Map<string, FileChange>();

  constructor(
    private readonly project: string,
    private readonly files: Files,
  ) {}

  get changes(): FileChange[] {
    return [...this.#files.values()].filter(({ before, after }) => before !== after);
  }

  edit(name: string, step: Step): void {
    const change = this.#changeOf(name, false);
    change.steps.push(step);
    change.after = step(change.after);
  }

  store(name: string, content: string): void {
    this.#changeOf(name, true).after = content;
  }

  /** Refuses what `apply` would fail at halfway. */
  verify(): void {
    for (const { name, path } of this.changes) {
      if (!isInside(path, this.project)) {
        const text = t(
          `Nothing was changed, because ${name} is a link that leads out of the project.`,
          `未作任何修改，因为 ${name} 是指向项目之外的链接。`,
        );
        throw new Refusal('outside-project', text);
      }
      const folder = [...upwardsFrom(dirname(path))].find((above) => this.files.kind(above));
      if (folder && this.files.kind(folder) !== 'directory') {
        throw settingsInvalid(
          name,
          undefined,
          t('a file stands where its folder should be', '它所在的目录被一个同名文件占用'),
        );
      }
      refuseReadOnly(path);
    }
  }

  async apply(writer: Writer): Promise<void> {
    for (const { path, after, steps, isOurs, isLinked } of this.changes) {
      if (isOurs && after !== '') {
        await writer.store(path, after);
        continue;
      }
      // The steps run again on what the file holds now, since a host may have saved it meanwhile.
      let text = '';
      if (!isOurs) {
        await writer.edit(
          path,
          (file) => editsTowards(file, (text = steps.reduce((before, step) => step(before), file.text))),
          { create: true, mustBeSaved: after === '' },
        );
      }
      if (text !== '' || isLinked) continue;
      await writer.remove(path);
      this.#removeEmptyFolders(dirname(path));
    }
  }

  #changeOf(name: string, isOurs: boolean): FileChange {
    const written = join(this.project, name);
    const path = realPath(written);
    const failure = this.files.failure(path);
    if (failure) throw settingsInvalid(name, undefined, failure.reason);
    const file = this.files.read(path);
    const before = (isOurs ? file?.raw : file?.text) ?? '';
    const change = this.#files.get(path) ?? { name, path, before, after: before, steps: [], isOurs, isLinked: false };
    change.isLinked ||= path !== written;
    this.#files.set(path, change);
    return change;
  }

  /** An empty `.codex` would still say that the project uses Codex. */
  #removeEmptyFolders(folder: string): void {
    for (const above of upwardsFrom(folder)) {
      if (above === this.project || fs.readdirSync(above).length > 0) return;
      fs.rmdirSync(above);
    }
  }
}
