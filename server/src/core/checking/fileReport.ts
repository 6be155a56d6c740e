/** Turns one file's findings into diagnostics: adds the `core/*` rules, and applies suppressions and settings. */
import { messageOf } from '../errors';
import type { FileStore } from '../files/fileStore';
import { jsonTooDeepAt } from '../json/document';
import { markdownTooDeepAt } from '../markdown/blocks';
import { internalError, tooDeep, tooLarge, unreadable } from '../rules/fileRules';
import { findingOf, type Finding } from '../rules/rule';
import { suppressionFinder, type NamedRule } from '../rules/suppressions';
import { unusedSuppressions } from '../rules/unusedSuppression';
import { isIgnored, levelsFor } from '../settings/settings';
import { TextFile } from '../text/textFile';
import { compareFindings, type Diagnostic } from '../rules/diagnostic';
import { notUtf8, undecodable } from './encodingFindings';
import type { Registry } from './registry';

const START = { start: 0, end: 0 };

export function failureIn(path: string, step: string, error: unknown): Finding {
  return findingOf(internalError, { path, span: START, message: 'found', values: { step, cause: messageOf(error) } });
}

export interface FileToReport {
  readonly path: string;
  readonly findings: readonly Finding[];
  /** False if the file is machine-written or in no subject, such as a `plugin.json` that a rule points at. */
  readonly isOurs: boolean;
}

export class FileReporter {
  constructor(
    private readonly registry: Registry,
    private readonly files: FileStore,
  ) {}

  report({ path, findings, isOurs }: FileToReport): Diagnostic[] {
    if (isIgnored(this.files, path)) return [];
    const file = this.files.read(path);
    let shown: readonly Finding[];
    try {
      const blocking = isOurs ? this.#blockingFinding(path, file) : undefined;
      if (blocking || !file) shown = blocking ? [blocking] : findings;
      else shown = isOurs ? this.#withCoreRules(file, findings) : this.#unsuppressed(file, findings);
    } catch (error) {
      shown = [...findings, failureIn(path, 'core', error)];
    }
    const levels = shown.length > 0 ? levelsFor(this.files, path) : undefined;
    const positions = file ?? new TextFile(path, '');
    const mayFix = !shown.some(({ rule }) => this.registry.rules.get(rule)?.blocksFixes);
    const distinct = new Map(shown.map((each) => [`${each.rule} ${each.span.start} ${each.message.en}`, each]));
    return [...distinct.values()].sort(compareFindings).flatMap((finding) => {
      const level = levels?.get(finding.rule) ?? finding.severity;
      const severity = level === 'off' && finding.blocksWriting ? finding.severity : level;
      const fixes = mayFix ? finding.fixes : [];
      return severity === 'off' ? [] : [{ ...finding, severity, fixes, range: positions.rangeOf(finding.span) }];
    });
  }

  /** The one finding of a file that cannot be checked. */
  #blockingFinding(path: string, file: TextFile | undefined): Finding | undefined {
    const failure = this.files.failure(path);
    if (failure?.code === 'encoding') return undecodable(this.files, path, failure);
    if (failure) {
      const rule = failure.code === 'too-large' ? tooLarge : unreadable;
      return findingOf(rule, { path, span: START, message: 'found', values: { reason: failure.reason } });
    }
    if (file && this.files.isGarbled(path)) return notUtf8(this.files, file);
    const start = file && this.#tooDeepAt(file);
    if (start === undefined) return undefined;
    return findingOf(tooDeep, { path, span: { start, end: start + 1 }, message: 'found' });
  }

  #tooDeepAt({ path, text }: TextFile): number | undefined {
    if (/\.json$/i.test(path)) return jsonTooDeepAt(text);
    if (/\.md$/i.test(path)) return markdownTooDeepAt(text);
    return this.registry.familiesOf(path)[0]?.syntax?.tooDeepAt(this.files, path);
  }

  /** Applies the suppression comments of a file that is not ours, such as a feature inventory in `docs/`. */
  #unsuppressed(file: TextFile, findings: readonly Finding[]): Finding[] {
    const find = suppressionFinder(file, this.registry.suppressionsIn(this.files, file));
    return findings.filter(({ rule, span }) => find(rule, span.start).length === 0);
  }

  #withCoreRules(file: TextFile, findings: readonly Finding[]): Finding[] {
    const all = findings.concat(notUtf8(this.files, file) ?? []);
    const suppressions = this.registry.suppressionsIn(this.files, file);
    if (suppressions.length === 0) return all;
    const find = suppressionFinder(file, suppressions);
    const used = new Set<NamedRule>();
    const isShown = ({ rule, span, blocksWriting }: Finding): boolean => {
      const names = blocksWriting ? [] : find(rule, span.start);
      for (const named of names) used.add(named);
      return names.length === 0;
    };
    const shown = all.filter(isShown);
    const { rules } = this.registry;
    if (all.some(({ rule }) => rules.get(rule)?.silencesOthers)) return shown;
    // The first round lets a suppression of `core/unused-suppression` count as used.
    unusedSuppressions(file, suppressions, used, rules).forEach(isShown);
    return [...shown, ...unusedSuppressions(file, suppressions, used, rules).filter(isShown)];
  }
}
