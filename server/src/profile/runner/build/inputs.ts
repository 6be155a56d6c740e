import type { Files } from '../../../core/files/files';
import type { TextFile } from '../../../core/text/textFile';
import { vouches } from '../../workspace/host';

type Question = (files: Files) => unknown;

/** Records all that a build reads of the workspace, so that a later call can tell if the build is still valid. */
export class BuildInputs {
  readonly #files: Files;
  readonly #answers: [Question, unknown][] = [];

  constructor(files: Files) {
    this.#files = files;
  }

  read(path: string): TextFile | undefined {
    this.#ask((files) => files.read(path)?.text);
    return this.#files.read(path);
  }

  isFile(path: string): boolean {
    return this.#ask((files) => files.kind(path) === 'file');
  }

  vouches(app: string, name: string): boolean {
    return this.#ask((files) => vouches(files, app, name));
  }

  /** Makes a test of whether other `Files` would give the same build. It keeps no reference to the present ones. */
  snapshot(): (files: Files) => boolean {
    const answers = this.#answers;
    return (files) => answers.every(([question, answer]) => question(files) === answer);
  }

  #ask<Answer>(question: (files: Files) => Answer): Answer {
    const answer = question(this.#files);
    this.#answers.push([question, answer]);
    return answer;
  }
}
