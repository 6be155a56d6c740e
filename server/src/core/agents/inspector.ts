/** The checks of a hook. Each comes with the stamps of what it read, so that the next hook can leave it out. */
import { Analysis } from '../checking/analysis';
import type { Diagnostic } from '../rules/diagnostic';
import { Discovery } from '../checking/discovery';
import type { Registry } from '../checking/registry';
import { SourceLines } from '../checking/sourceLine';
import { Refusal } from '../errors';
import type { Family } from '../family';
import { FileStore } from '../files/fileStore';
import { StampingStore } from '../files/stampingStore';
import { contentStamp, type Stamps } from '../files/stamps';
import type { OperationContext } from '../operation';
import { child, dirname } from '../paths';
import type { Fix } from '../rules/rule';
import { isPastDeadline, untilDeadline } from '../runtime/deadline';
import type { AgentContext, AgentSupport, Role } from './support';

/** Where the project's files are. */
export interface Layout {
  /** The claimed files. */
  readonly paths: readonly string[];
  /** Each folder that was searched. */
  readonly folders: Stamps;
  /** The settings that said where to search. */
  readonly settings: Stamps;
}

export interface Inspected extends Diagnostic {
  /** The text that it marks, with secrets masked. */
  readonly marked: string;
  /** It finds a false statement. */
  readonly isFalseClaim: boolean;
  /** Its file is one of ours, which `check` takes by name. */
  readonly isClaimed: boolean;
  /** Only `check --as` reports it. */
  readonly isReviewed: boolean;
  /** With those that cost a search. */
  allFixes(): readonly Fix[];
}

export interface Inspection {
  readonly findings: readonly Inspected[];
  readonly stamps: Stamps;
}

/** A family that has files in the project. */
export interface PresentFamily {
  readonly family: Family;
  readonly support: AgentSupport;
  readonly context: AgentContext;
}

/** The group of the settings files, which belong to no family. */
const CORE = 'core';

export class Inspector {
  readonly #files: FileStore;

  constructor(
    private readonly registry: Registry,
    private readonly project: string,
    /** `paths` are the project's claimed files. */
    private readonly contextFor: (family: Family, files: FileStore, paths: readonly string[]) => OperationContext,
  ) {
    this.#files = new FileStore({ folders: [project] });
  }

  async search(): Promise<Layout> {
    const files = new StampingStore({ folders: [this.project] });
    const folders: Stamps = {};
    const stamp = (folder: string): void => void (folders[folder] = contentStamp(folder));
    const { paths } = await new Discovery(this.registry, files).walk([this.project], stamp);
    return { paths, folders, settings: files.stamps };
  }

  /** The layout with new stamps, if these changed folders gained and lost nothing that a search would take. */
  confirm(layout: Layout, changed: readonly string[]): Layout | undefined {
    const discovery = new Discovery(this.registry, this.#files);
    const known = new Set([...layout.paths, ...Object.keys(layout.folders)]);
    const folders = { ...layout.folders };
    const present = new Set<string>();
    for (const folder of changed) {
      folders[folder] = contentStamp(folder);
      for (const { name, kind } of this.#files.disk.list(folder)) {
        const path = child(folder, name);
        present.add(path);
        const isWanted = kind === 'directory' || this.registry.claims(path, name);
        if (isWanted && !known.has(path) && !discovery.skips(this.project, path)) return undefined;
      }
    }
    const listed = new Set(changed);
    const isGone = (path: string): boolean => path !== this.project && listed.has(dirname(path)) && !present.has(path);
    return [...known].some(isGone) ? undefined : { ...layout, folders };
  }

  /** The claimed files by family. Families do not read each other's results, so each is checked on its own. */
  groupsOf({ paths }: Layout): Map<string, string[]> {
    const groups = new Map<string, string[]>();
    for (const path of paths) {
      const id = this.registry.familiesOf(path)[0]?.id ?? CORE;
      const group = groups.get(id) ?? [];
      group.push(path);
      groups.set(id, group);
    }
    return groups;
  }

  async familiesIn({ paths }: Layout): Promise<PresentFamily[]> {
    const present: PresentFamily[] = [];
    for (const family of this.registry.families) {
      const claimed = paths.filter((path) => this.registry.familiesOf(path).includes(family));
      if (!claimed.some((path) => this.#isOurs(path))) continue;
      const support = await family.agents?.();
      const context = Object.assign(this.contextFor(family, this.#files, paths), {
        project: this.project,
        paths: claimed,
      });
      if (support) present.push({ family, support, context });
    }
    return present;
  }

  /** What `check` says of one group. */
  async check(id: string, paths: readonly string[]): Promise<Inspection> {
    const support = await this.registry.families.find((family) => family.id === id)?.agents?.();
    const files = new StampingStore({ folders: [this.project] });
    const analysis = new Analysis(this.registry, files);
    for (const path of paths) analysis.add(path);
    return this.#inspect(analysis, files, { claimRules: support?.claimRules });
  }

  /** What `check --as` adds. Its stamps cover every file that the role may not write. */
  async review({ family, support, context }: PresentFamily, role: Role, layout: Layout): Promise<Inspection> {
    const files = new StampingStore({ folders: [this.project] });
    const guard = support.roles?.guard(role, context);
    for (const folder of Object.keys(layout.folders)) {
      if (!guard?.('write', child(folder, 'any'))) continue;
      for (const { name, kind } of files.list(folder)) if (kind === 'file') files.watch(child(folder, name));
    }
    // The reflog grows with each commit, and a commit changes what counts as changed.
    for (const path of [...context.paths, child(this.project, '.git/logs/HEAD')]) files.watch(path);
    const analysis = new Analysis(this.registry, files);
    try {
      const request = { role: role.name, root: role.root, paths: [] };
      analysis.setReview((await family.review?.(request, this.contextFor(family, files, layout.paths))) ?? []);
    } catch (error) {
      // Without git, or before the first commit, there is nothing to compare with.
      if (!(error instanceof Refusal) || isPastDeadline()) throw error;
    }
    return this.#inspect(analysis, files, { isReviewed: true });
  }

  /** A name such as `context.md` is claimed, but seldom ours. */
  #isOurs(path: string): boolean {
    return this.registry.checkersOf(path).some((checker) => checker.subjectsOf(this.#files, path).length > 0);
  }

  #inspect(
    analysis: Analysis,
    files: StampingStore,
    { claimRules = [], isReviewed = false }: { claimRules?: readonly string[]; isReviewed?: boolean },
  ): Inspection {
    untilDeadline(() => analysis.updateAtOnce());
    const sourceLines = new SourceLines(this.registry, files);
    const findings = analysis.diagnostics().flatMap((diagnostic) => {
      const { rule, severity, path } = diagnostic;
      const isFalseClaim = claimRules.includes(rule);
      if (!isFalseClaim && severity !== 'error' && severity !== 'warning') return [];
      const marked = sourceLines.of(diagnostic)?.marked ?? '';
      const allFixes = (): readonly Fix[] => this.registry.withSearchedFixes(files, diagnostic).fixes;
      return [{ ...diagnostic, allFixes, marked, isFalseClaim, isReviewed, isClaimed: this.registry.claims(path) }];
    });
    return { findings, stamps: files.stamps };
  }
}
