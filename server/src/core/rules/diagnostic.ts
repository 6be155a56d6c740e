import { localize, type Language } from '../language';
import { compareStrings, relative } from '../paths';
import type { Finding, Severity } from './rule';
import type { Range } from '../text/textFile';

/** A finding that passed settings and suppressions. */
export interface Diagnostic extends Finding {
  readonly range: Range;
}

/** An item of `check --format json`. Lines and columns count from 1. */
export interface DiagnosticJson {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  /** Whether `--fix` or `--fix-unsafe` has a fix for it. */
  readonly fixable: boolean;
  /** `safe` if `--fix` mends the finding, `unsafe` if only `--fix-unsafe` does. */
  readonly fix: 'safe' | 'unsafe' | null;
}

export function diagnosticJson(diagnostic: Diagnostic, cwd: string, language: Language): DiagnosticJson {
  const { path, range, rule, severity, message, fixes } = diagnostic;
  const fix = (['safe', 'unsafe'] as const).find((safety) => fixes.some((each) => each.safety === safety)) ?? null;
  return {
    file: relative(cwd, path),
    line: range.start.line + 1,
    column: range.start.character + 1,
    endLine: range.end.line + 1,
    endColumn: range.end.character + 1,
    rule,
    severity,
    message: localize(message, language),
    fixable: fix !== null,
    fix,
  };
}

export function compareFindings(a: Finding, b: Finding): number {
  return (
    compareStrings(a.path, b.path) ||
    a.span.start - b.span.start ||
    compareStrings(a.rule, b.rule) ||
    compareStrings(a.message.en, b.message.en)
  );
}
