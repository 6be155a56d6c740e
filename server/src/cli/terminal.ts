import { isUtf8 } from 'node:buffer';
import { diskWriter, FileStore, type Environment } from '../service';
import { harmless, localize, t, WrongCall, type Language, type Text } from '../service/basics';

/** The process, as far as a command needs it. Tests supply their own. */
export interface Io {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  isTerminal(stream: 'out' | 'err'): boolean;
  /** All of standard input. */
  input?(): Promise<Uint8Array>;
  out(text: string): void;
  err(text: string): void;
  /** Returns a signal that Ctrl+C aborts. After the first call, that key no longer ends the process at once. */
  signal(): AbortSignal;
}

const STYLES = { bold: 1, dim: 2, red: 31, yellow: 33, blue: 34 };
export type Style = keyof typeof STYLES;

/** Progress appears only after this long, so a quick run shows none. */
const PROGRESS_DELAY_MS = 400;

/** Output in one language, with colour and progress only on a terminal. */
export class Terminal {
  exitCode = 0;
  readonly #started = Date.now();
  #showsProgress = false;

  constructor(
    readonly io: Io,
    readonly language: Language,
  ) {}

  say(text: Text | string): string {
    return localize(text, this.language);
  }

  readonly paint = (style: Style, text: string): string => {
    const { NO_COLOR, TERM } = this.io.env;
    const hasColour = !NO_COLOR && TERM !== 'dumb' && this.io.isTerminal('out');
    return hasColour && text !== '' ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
  };

  /** Prints a line as it is. The caller must have passed users' text through `harmless`. */
  print(text: string): void {
    this.clearProgress();
    if (text !== '') this.io.out(`${text}\n`);
  }

  printJson(value: unknown): void {
    const escape = (found: string): string => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`;
    this.print(JSON.stringify(value, undefined, 2).replace(/[\x7f-\x9f]/g, escape));
  }

  warn(text: Text | string): void {
    this.clearProgress();
    this.io.err(`${harmless(this.say(text)).replace(/\n$/, '')}\n`);
  }

  clearProgress(): void {
    if (this.#showsProgress) this.io.err('\r\x1b[K');
    this.#showsProgress = false;
  }

  async readInput(): Promise<string> {
    const bytes = (await this.io.input?.()) ?? new Uint8Array();
    if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
    throw new WrongCall(t('Standard input is not UTF-8 text.', '标准输入不是 UTF-8 文本。'));
  }

  environment(): Environment {
    const { io, language } = this;
    return {
      cwd: io.cwd,
      files: new FileStore({ folders: [io.cwd] }),
      writer: diskWriter,
      language,
      get signal() {
        return io.signal();
      },
      log: (text) => this.warn(text),
      progress: (message, done, total) => {
        if (Date.now() - this.#started < PROGRESS_DELAY_MS || !io.isTerminal('err')) return;
        io.err(`\r\x1b[K${harmless(this.say(message))} ${done}/${total}`);
        this.#showsProgress = true;
      },
    };
  }
}
