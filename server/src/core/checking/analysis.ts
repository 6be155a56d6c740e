import { Cell } from '../files/dependencies';
import type { FileStore } from '../files/fileStore';
import { compareStrings } from '../paths';
import { findingOf, type Checker, type Finding } from '../rules/rule';
import type { Diagnostic } from '../rules/diagnostic';
import { failureIn, FileReporter } from './fileReport';
import type { Registry } from './registry';

/** A claimed file, and the subjects that it is part of. */
interface Member {
  readonly path: string;
  readonly cell: Cell;
  subjects: readonly Subject[];
  failure?: Finding;
}

interface Source {
  /** The files in which this source of findings (a subject, or the role check) has reported. */
  reportsIn: readonly string[];
}

interface Subject extends Source {
  readonly checker: Checker;
  readonly key: string;
  readonly cell: Cell;
  readonly members: Set<Member>;
}

interface Report {
  readonly path: string;
  readonly cell: Cell;
  readonly findings: Map<Source, Finding[]>;
  diagnostics: readonly Diagnostic[];
}

/** A set that is emptied in insertion order. It reuses its iterator: a new one would step over every deleted item. */
class Queue<T extends object> extends Set<T> {
  #iterator = this.values();

  take(redo: (item: T) => void): boolean {
    const item = this.#iterator.next().value ?? (this.#iterator = this.values()).next().value;
    if (!item) return false;
    this.delete(item);
    redo(item);
    return true;
  }
}

/** How long `update` works before it lets other requests in. */
const SLICE_MS = 15;

/**
 * The findings of a set of files, kept current. There are three steps: a file names its subjects, a subject's rules
 * run, and a file's findings pass settings and suppressions. Each is redone only when something that it read changes.
 */
export class Analysis {
  readonly #members = new Map<string, Member>();
  readonly #subjects = new Map<Checker, Map<string, Subject>>();
  readonly #reports = new Map<string, Report>();
  readonly #stale = { members: new Queue<Member>(), subjects: new Queue<Subject>(), reports: new Queue<Report>() };
  readonly #roleCheck: Source = { reportsIn: [] };
  readonly #reporter: FileReporter;

  constructor(
    private readonly registry: Registry,
    private readonly files: FileStore,
    /** Called each time that a file's diagnostics were computed anew. */
    private readonly onReport?: (path: string, diagnostics: readonly Diagnostic[]) => void,
  ) {
    this.#reporter = new FileReporter(registry, files);
  }

  get paths(): Iterable<string> {
    return this.#members.keys();
  }

  has(path: string): boolean {
    return this.#members.has(path);
  }

  get isStale(): boolean {
    return Object.values(this.#stale).some((queue) => queue.size > 0);
  }

  /** The claimed files that turned out to be ours. */
  checkedPaths(): string[] {
    return [...this.#members.values()].filter(({ subjects }) => subjects.length > 0).map(({ path }) => path);
  }

  add(path: string): void {
    if (this.#members.has(path)) return;
    const member: Member = { path, subjects: [], cell: new Cell(() => this.#stale.members.add(member)) };
    this.#members.set(path, member);
    this.#stale.members.add(member);
  }

  delete(path: string): void {
    const member = this.#members.get(path);
    if (!member) return;
    this.#members.delete(path);
    this.#stale.members.delete(member);
    member.cell.detach();
    this.#join(member, []);
  }

  /** Sets the findings of `check --as`, which come from no checker. */
  setRoleCheck(findings: readonly Finding[]): void {
    this.#setFindings(this.#roleCheck, findings);
  }

  /** Stops tracking the file store, which may outlive this analysis. Nothing is kept current afterwards. */
  dispose(): void {
    const subjects = [...this.#subjects.values()].flatMap((table) => [...table.values()]);
    for (const { cell } of [...this.#members.values(), ...subjects, ...this.#reports.values()]) cell.detach();
  }

  diagnosticsOf(path: string): readonly Diagnostic[] {
    return this.#reports.get(path)?.diagnostics ?? [];
  }

  /** All diagnostics, sorted by file and position. */
  diagnostics(): Diagnostic[] {
    return [...this.#reports.keys()].sort(compareStrings).flatMap((path) => this.diagnosticsOf(path));
  }

  /** Redoes what is stale. Files may change meanwhile, and calls may overlap: it resolves when nothing is stale. */
  async update(onProgress?: (done: number, total: number) => void): Promise<void> {
    let sliceEnd = Date.now() + SLICE_MS;
    for (let done = 1; this.#step(); done++) {
      if (Date.now() < sliceEnd) continue;
      const { members, subjects, reports } = this.#stale;
      onProgress?.(done, done + members.size + subjects.size + reports.size);
      await new Promise((resolve) => setImmediate(resolve));
      sliceEnd = Date.now() + SLICE_MS;
    }
  }

  /** `update` with no pause, for a caller that has nothing else to do. */
  updateAtOnce(): void {
    while (this.#step());
  }

  #step(): boolean {
    return (
      this.#stale.members.take((member) => this.#place(member)) ||
      this.#stale.subjects.take((subject) => this.#check(subject)) ||
      this.#stale.reports.take((report) => this.#publish(report))
    );
  }

  #place(member: Member): void {
    const { path, cell } = member;
    const subjects: Subject[] = [];
    member.failure = undefined;
    this.files.dependencies.record(cell, () => {
      for (const checker of this.registry.checkersOf(path)) {
        try {
          for (const key of checker.subjectsOf(this.files, path)) subjects.push(this.#subject(checker, key));
        } catch (error) {
          member.failure = failureIn(path, 'discovery', error);
        }
      }
    });
    this.#join(member, subjects);
  }

  #join(member: Member, subjects: readonly Subject[]): void {
    const left = member.subjects;
    for (const subject of left) subject.members.delete(member);
    for (const subject of subjects) subject.members.add(member);
    member.subjects = subjects;
    this.#stale.reports.add(this.#report(member.path));
    for (const subject of left) {
      if (subject.members.size > 0) continue;
      subject.cell.detach();
      this.#stale.subjects.delete(subject);
      this.#subjects.get(subject.checker)?.delete(subject.key);
      this.#setFindings(subject, []);
    }
  }

  #check(subject: Subject): void {
    const { checker, key, cell, members } = subject;
    const findings: Finding[] = [];
    const guarded = <T>(step: string, run: () => T): T | undefined => {
      try {
        return run();
      } catch (error) {
        const [first = key] = [...members].map(({ path }) => path).sort(compareStrings);
        return void findings.push(failureIn(first, step, error));
      }
    };
    this.files.dependencies.record(cell, () => {
      const model = guarded('parsing', () => checker.load(this.files, key));
      if (model === undefined) return;
      for (const rule of this.registry.rulesOn(checker)) {
        guarded(rule.id, () => rule.check?.(model, (report) => findings.push(findingOf(rule, report))));
      }
    });
    this.#setFindings(subject, findings);
  }

  #setFindings(source: Source, findings: readonly Finding[]): void {
    for (const path of source.reportsIn) {
      const report = this.#report(path);
      report.findings.delete(source);
      this.#stale.reports.add(report);
    }
    source.reportsIn = [...new Set(findings.map(({ path }) => path))];
    for (const finding of findings) {
      const report = this.#report(finding.path);
      const list = report.findings.get(source) ?? [];
      list.push(finding);
      report.findings.set(source, list);
      this.#stale.reports.add(report);
    }
  }

  #publish(report: Report): void {
    const { path, cell } = report;
    const member = this.#members.get(path);
    const findings = [...report.findings.values(), member?.failure ?? []].flat();
    const isOurs = member?.subjects.some(({ checker }) => !checker.machineWritten) ?? false;
    if (isOurs || findings.length > 0) {
      report.diagnostics = this.files.dependencies.record(cell, () =>
        this.#reporter.report({ path, findings, isOurs }),
      );
    } else {
      cell.detach();
      report.diagnostics = [];
      this.#reports.delete(path);
    }
    this.onReport?.(path, report.diagnostics);
  }

  #subject(checker: Checker, key: string): Subject {
    const table = this.#subjects.get(checker) ?? new Map<string, Subject>();
    const known = table.get(key);
    if (known) return known;
    const cell = new Cell(() => this.#stale.subjects.add(subject));
    const subject: Subject = { checker, key, cell, members: new Set(), reportsIn: [] };
    this.#subjects.set(checker, table.set(key, subject));
    this.#stale.subjects.add(subject);
    return subject;
  }

  #report(path: string): Report {
    const known = this.#reports.get(path);
    if (known) return known;
    const cell = new Cell(() => this.#stale.reports.add(report));
    const report: Report = { path, cell, findings: new Map(), diagnostics: [] };
    this.#reports.set(path, report);
    return report;
  }
}
