import type { Files } from '../files/files';
import type { Finding } from '../rules/rule';
import type { Span, TextFile } from '../text/textFile';
import type { Registry } from './registry';

/** The source line of a finding, split into the text before, inside and after its span. */
export interface SourceLine {
  readonly before: string;
  readonly marked: string;
  readonly after: string;
}

const MASK = '***';

/** Quotes source lines, masking what a family calls secret. Doors must quote source only through this class. */
export class SourceLines {
  readonly #secrets = new WeakMap<TextFile, readonly Span[]>();

  constructor(
    private readonly registry: Registry,
    private readonly files: Files,
  ) {}

  of({ path, span }: Finding): SourceLine | undefined {
    const file = this.files.read(path);
    if (!file) return undefined;
    const line = file.lineAt(span.start);
    const secrets = this.#secretsOf(file).filter(({ start, end }) => start < line.end && end > line.start);
    const quote = (from: number, to: number): string => {
      let text = '';
      let at = from;
      for (const { start, end } of secrets) {
        if (end <= at || start >= to) continue;
        text += file.text.slice(at, Math.max(at, start)) + (start >= at || at === line.start ? MASK : '');
        at = Math.min(end, to);
      }
      return text + file.text.slice(at, to);
    };
    const end = Math.min(span.end, line.end);
    return { before: quote(line.start, span.start), marked: quote(span.start, end), after: quote(end, line.end) };
  }

  #secretsOf(file: TextFile): readonly Span[] {
    let secrets = this.#secrets.get(file);
    try {
      secrets ??= this.registry
        .familiesOf(file.path)
        .flatMap((family) => family.secrets?.(file) ?? [])
        .sort((a, b) => a.start - b.start);
    } catch {
      secrets = [{ start: 0, end: file.text.length }];
    }
    this.#secrets.set(file, secrets);
    return secrets;
  }
}
