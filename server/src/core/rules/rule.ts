import type { Files } from '../files/files';
import { fill, type Text, type TextArguments } from '../language';
import type { TextEdit } from '../text/edits';
import type { Span } from '../text/textFile';

export const SEVERITIES = ['hint', 'info', 'warning', 'error'] as const;
export type Severity = (typeof SEVERITIES)[number];

export type FileChange =
  | { readonly path: string; readonly edits: readonly TextEdit[] }
  /** A file that does not exist yet, with this text. */
  | { readonly path: string; readonly create: string }
  | { readonly path: string; readonly convertToUtf8: true };

/** A fix clears its finding and touches no other byte. */
export interface Fix {
  readonly title: Text;
  /**
   * `safe` never changes what the author meant: `--fix` and fix-all apply it. `unsafe` needs `--fix-unsafe`.
   * `choice` is one of several answers that only the author can pick from, so only an editor offers it.
   */
  readonly safety: 'safe' | 'unsafe' | 'choice';
  /** Applied in order, and a failure stops the rest: when text moves, add it before removing it. */
  readonly changes: readonly FileChange[];
  /** True for one insertion, such as a table row, that may share its place with other stacking fixes in a pass. */
  readonly stacks?: boolean;
}

/** A short form of `Fix` for the finding's own file. It is dropped if it has no edits, or edits another file. */
export interface Repair extends Omit<Fix, 'changes'> {
  readonly edits: readonly TextEdit[];
}

/** A command of our VS Code client. Other editors are not offered it. Arguments are JSON. */
export interface EditorCommand {
  readonly title: Text | string;
  readonly command: string;
  readonly arguments?: readonly unknown[];
}

/** Another place that helps to understand a finding. */
export interface Related {
  readonly path: string;
  readonly span: Span;
  readonly message: Text;
}

/** What a rule reports. It must be plain data, because findings outlive the model that they came from. */
export interface Finding {
  readonly rule: string;
  readonly path: string;
  readonly span: Span;
  readonly severity: Severity;
  readonly message: Text;
  readonly fixes: readonly Fix[];
  readonly commands: readonly EditorCommand[];
  /** Copied from the rule's `blocksWriting`. */
  readonly blocksWriting?: boolean;
  readonly related?: readonly Related[];
}

export interface Report<Message extends string> {
  readonly path: string;
  readonly span: Span;
  readonly message: Message;
  /** Values for the `{placeholders}` of the message. */
  readonly values?: TextArguments;
  /** The fixes on offer, with the best first. */
  readonly fixes?: readonly (Fix | Repair | undefined)[];
  readonly commands?: readonly EditorCommand[];
  readonly related?: readonly Related[];
  /** Replaces the rule's default severity. The settings still override it. */
  readonly severity?: Severity;
}

/** A small workspace, by relative path. */
export type ExampleFiles = Readonly<Record<string, string>>;

/** The description of a rule, from which `explain`, the rule reference and the settings schema are made. */
export interface RuleInfo<Message extends string = string> {
  readonly id: string;
  readonly severity: Severity;
  /** One line: what is wrong. */
  readonly summary: Text;
  /** Markdown: why it matters, and when it is silent. */
  readonly explanation: Text;
  /** The message templates, by name. Each says what was found, what was expected, and the next step. */
  readonly messages: Readonly<Record<Message, Text>>;
  /** Describes the rule's fixes, if it has any. `safety` is `safe` if any of them can be safe. */
  readonly fix?: { readonly safety: Fix['safety']; readonly description: Text };
  /** Examples that run as tests. Users see `failing` and `passing`; the `context` files join both, unseen. */
  readonly example: {
    readonly failing: ExampleFiles;
    readonly passing: ExampleFiles;
    readonly context?: ExampleFiles;
    /** The example only describes a situation that text files alone cannot make, so another test covers it. */
    readonly illustrative?: boolean;
  };
  /** True if its finding may keep other rules silent in a file. No suppression there is then called unused. */
  readonly silencesOthers?: boolean;
  /** True if commands refuse to write to a file that has its finding. So no comment or setting can hide it. */
  readonly blocksWriting?: boolean;
  /** True if its finding withholds the fixes of every finding in the same file. */
  readonly blocksFixes?: boolean;
  /** True if the rule fires only under `check --as`, so its suppressions are never called unused. */
  readonly onlyWithRole?: boolean;
  /** True if a suppression may stand on the finding's own line in a table or fence without changing its meaning. */
  readonly suppressedInPlace?: boolean;
  /** Finds fixes that need a search of the workspace. Only quick fixes and `--fix-unsafe` call it, never a check. */
  searchFixes?(files: Files, finding: Finding): Fix[];
}

/** What rules run on: a file, or a group of files that is checked as a whole. */
export interface Checker<Subject = unknown> {
  /**
   * The keys of every subject whose rules may report in this claimed file. A file that is in no subject of any checker
   * is not ours after all, and the `core/*` rules leave it alone too.
   */
  subjectsOf(files: Files, path: string): readonly string[];
  /** Loads a subject. Undefined when there is nothing to check; the core reports a file that cannot be read. */
  load(files: Files, key: string): Subject | undefined;
  /**
   * True if a program writes this checker's files, so no user can mend them. The `core/*` rules leave them alone, and
   * the checker's own rules must report a file that cannot be read.
   */
  readonly machineWritten?: boolean;
}

export interface Rule<Subject = unknown, Message extends string = string> extends RuleInfo<Message> {
  /** The checkers whose subjects `check` gets. Both are absent if other code makes the findings with `findingOf`. */
  readonly on?: Checker<Subject> | readonly Checker<Subject>[];
  /** Checks one subject, and may report in any file. A finding that several subjects share is shown once. */
  check?(subject: NoInfer<Subject>, report: (report: Report<NoInfer<Message>>) => void): void;
}

/** Declares a rule. `npm run generate` registers it, by listing it in its family's `rules/index.ts`. */
export function defineRule<Subject, Message extends string>(
  rule: Rule<Subject, Message> & ({ on: unknown; check: unknown } | { on?: never; check?: never }),
): Rule<Subject, Message> {
  return rule;
}

export function checkersOf({ on = [] }: Rule): readonly Checker[] {
  return 'load' in on ? [on] : on;
}

export function findingOf<Message extends string>(rule: RuleInfo<Message>, report: Report<Message>): Finding {
  const { path, span, severity = rule.severity, commands = [] } = report;
  const message = fill(rule.messages[report.message], report.values);
  const fixes = (report.fixes ?? []).flatMap((fix) => {
    if (!fix || 'changes' in fix) return fix ?? [];
    const isInFile = fix.edits.every((edit) => (edit.path ?? path) === path);
    return fix.edits.length > 0 && isInFile ? fixOf(fix.safety, fix.title, path, ...fix.edits) : [];
  });
  const finding = {
    rule: rule.id,
    path,
    span: { start: span.start, end: span.end },
    severity,
    message,
    fixes,
    commands,
    related: report.related,
  };
  return rule.blocksWriting ? { ...finding, blocksWriting: true } : finding;
}

export function safe(title: Text, ...edits: TextEdit[]): Repair {
  return { safety: 'safe', title, edits };
}

export function unsafe(title: Text, ...edits: TextEdit[]): Repair {
  return { safety: 'unsafe', title, edits };
}

/** A fix within one file. */
export function fixOf(safety: Fix['safety'], title: Text, path: string, ...edits: TextEdit[]): Fix {
  return { title, safety, changes: [{ path, edits }] };
}
