/** The edits behind "suppress this rule here". */
import type { FileStore } from '../files/fileStore';
import { SETTINGS_FILE } from '../files/settingsFile';
import { t } from '../language';
import { fencedLines } from '../markdown/blocks';
import { rowOf } from '../markdown/tables';
import { tooDeep, tooLarge, unreadable } from '../rules/fileRules';
import { fixOf, type Fix } from '../rules/rule';
import { DIRECTIVE, type Suppression } from '../rules/suppressions';
import { overrideFor } from '../settings/overrides';
import { applyEdits, insert, type TextEdit } from '../text/edits';
import type { Line, TextFile } from '../text/textFile';
import type { Diagnostic } from '../rules/diagnostic';
import type { Registry } from './registry';

const MARKDOWN_COMMENTS = [(text: string): string => `<!-- ${text} -->`];
/** The two ways to write a comment in code. The second is for JSX children, where the first would be text. */
const CODE_COMMENTS = [(text: string): string => `// ${text}`, (text: string): string => `{/* ${text} */}`];

/** The first offset at which a comment may go: after any front matter or shebang, which must stay first. */
function topOf(file: TextFile): number {
  return /^(?:---\n(?:.*\n){0,200}?---\n|#!.*\n)/.exec(file.text)?.[0].length ?? 0;
}

class CommentPlacer {
  constructor(
    private readonly registry: Registry,
    private readonly files: FileStore,
    private readonly file: TextFile,
    private readonly rule: string,
  ) {}

  onLine(index: number): TextEdit | undefined {
    const line = this.file.line(index);
    // A finding on the first line is mostly about the whole file, so it would not move below a new comment.
    if (index === 0 || line.start < topOf(this.file) || this.#wouldEndTable(line)) return undefined;
    const joined = this.#intoExisting(index);
    if (joined) return joined;
    const indent = /^[ \t]*/.exec(line.text)?.[0] ?? '';
    return this.#firstThatWorks(line.start, (comment) => `${indent}${comment(`${DIRECTIVE}next-line ${this.rule}`)}\n`);
  }

  /** Puts the comment on the finding's own line, in a table or fenced code, which an added line would break. */
  inPlace(offset: number): TextEdit | undefined {
    if (!this.#isMarkdown || !this.registry.rules.get(this.rule)?.suppressedInPlace) return undefined;
    const line = this.file.lineAt(offset);
    const joined = this.#intoExisting(line.index);
    if (joined) return joined;
    const directive = `${DIRECTIVE}line ${this.rule}`;
    if (fencedLines(this.file.lines(), 'text')[line.index]) return insert(line.end, ` # ${directive}`);
    const cell = rowOf(line).cells.find(({ end }) => offset <= end);
    return cell && line.text.includes('|') ? insert(cell.end, ` <!-- ${directive} -->`) : undefined;
  }

  inFile(): TextEdit | undefined {
    return this.#firstThatWorks(topOf(this.file), (comment) => `${comment(`${DIRECTIVE}file ${this.rule}`)}\n`);
  }

  get #isMarkdown(): boolean {
    return /\.md$/i.test(this.file.path);
  }

  /** Adds the rule to a comment that covers the line already. */
  #intoExisting(index: number): TextEdit | undefined {
    const last = this.registry
      .suppressionsIn(this.files, this.file)
      .find(({ covers }) => covers === index)
      ?.rules.at(-1);
    return last && insert(last.end, `, ${this.rule}`);
  }

  #wouldEndTable({ index, text }: Line): boolean {
    return this.#isMarkdown && text.includes('|') && this.file.line(index - 1).text.includes('|');
  }

  /** Tries each comment syntax, and returns the first edit that counts: in a string or a fence it is only text. */
  #firstThatWorks(offset: number, write: (comment: (text: string) => string) => string): TextEdit | undefined {
    const edits = (this.#isMarkdown ? MARKDOWN_COMMENTS : CODE_COMMENTS).map((comment) =>
      insert(offset, write(comment)),
    );
    return edits.find((edit) => {
      const trial = this.files.fork();
      trial.setOpenText(this.file.path, applyEdits(this.file, [edit]));
      const edited = trial.read(this.file.path);
      const isNew = ({ comment }: Suppression): boolean =>
        comment.start >= offset && comment.start < offset + edit.text.length;
      return edited && this.registry.suppressionsIn(trial, edited).some(isNew);
    });
  }
}

/** The fix that turns a rule off in the settings, for a file that cannot hold a suppression comment. */
function overrideInSettings(files: FileStore, { path, rule }: Diagnostic): Fix[] {
  const title = t(`Turn ${rule} off for this file in ${SETTINGS_FILE}`, `在 ${SETTINGS_FILE} 中对此文件关闭 ${rule}`);
  const change = overrideFor(files, path, { rules: { [rule]: 'off' } });
  return change ? [{ title, safety: 'choice', changes: [change] }] : [];
}

export function silencingFixes(registry: Registry, files: FileStore, diagnostic: Diagnostic): Fix[] {
  const { path, rule, range, span, blocksWriting } = diagnostic;
  if (blocksWriting) return [];
  const file = files.read(path);
  // With these faults the file is not read at all, so a suppression comment in it would have no effect.
  const isUnread = files.isGarbled(path) || [tooDeep, tooLarge, unreadable].some(({ id }) => id === rule);
  if (!file || isUnread || /\.json$/i.test(path) || !registry.claims(path))
    return overrideInSettings(files, diagnostic);
  const placer = new CommentPlacer(registry, files, file, rule);
  const offers = [
    {
      title: t(`Suppress ${rule} on this line`, `在此行抑制 ${rule}`),
      edit: placer.inPlace(span.start) ?? placer.onLine(range.start.line),
    },
    { title: t(`Suppress ${rule} in this file`, `在此文件中抑制 ${rule}`), edit: placer.inFile() },
  ];
  return offers.flatMap(({ title, edit }) => (edit ? [fixOf('choice', title, path, edit)] : []));
}
