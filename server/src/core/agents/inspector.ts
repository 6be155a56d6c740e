/** The checks that hooks run. Each result has stamps of what it read, so the next hook can skip it if none changed. */
import { Analysis } from '../checking/analysis';
import type { Diagnostic } from '../rules/diagnostic';
import { Discovery } from '../checking/discovery';
import type { Registry } from '../checking/registry';
import { SourceLines } from '../checking/sourceLine';
import { Refusal } from '../errors';
import type { Family } from '../family';
import { FileStore } from '../files/fileStore';
import { StampingStore } from '../files/stampingStore';
import { contentStamp, mergeStamps, type Stamps } from '../files/stamps';
import type { OperationContext } from '../operation';
import { child, dirname } from '../paths';
import type { Fix } from '../rules/rule';
import { isPastDeadline, untilDeadline } from '../runtime/deadline';
import { mayBeGuarded, type AgentContext, type AgentSupport, type GuardedParts, type Role } from '../agentSupport';
import { traceOf, type Trace } from './trace';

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
  /** The source text that the finding marks, with secrets masked. */
  readonly marked: string;
  /** True if the rule is one of the family's `claimRules`. */
  readonly isFalseClaim: boolean;
  /** True if a family claims the finding's file, so that `check` accepts that file as an argument. */
  readonly isClaimed: boolean;
  /** True if only `check --as` reports this finding. */
  readonly isFromRoleCheck: boolean;
  /** True if this finding may hide other findings in its file. */
  readonly silencesOthers: boolean;
  /** Returns all fixes, including those that need a search of the workspace. */
  allFixes(): readonly Fix[];
}

export interface Inspection {
  readonly findings: readonly Inspected[];
  readonly trace: Trace;
}

export interface EarlierCheck {
  readonly trace: Trace;
  /** The paths that have changed since. */
  readonly changed: readonly string[];
  /** The paths in which the earlier check had findings. */
  readonly reported: readonly string[];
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

  /** Restamps the `changed` folders. Undefined if one gained or lost a claimed file or a folder: search again then. */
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

  /** The words that make a prompt of interest to some family. */
  async promptWords(): Promise<string[]> {
    const supports = await Promise.all(this.registry.families.map(async (family) => family.agents?.()));
    return supports.flatMap((support) => support?.promptWords ?? []);
  }

  /** Checks one group of `groupsOf`. Given an `earlier` check of the same paths, it may recheck only some files. */
  async check(id: string, paths: readonly string[], earlier?: EarlierCheck): Promise<Inspection> {
    const { claimRules, shortcut } =
      (await this.registry.families.find((family) => family.id === id)?.agents?.()) ?? {};
    const files = new StampingStore({ folders: [this.project] });
    const narrowed = earlier && shortcut?.narrow(files, { ...earlier, paths, outlines: earlier.trace.outlines ?? {} });
    const kept = narrowed && earlier.trace;
    const analysis = new Analysis(this.registry, files);
    // A rule of a whole group may report in a file that was left out. That file is then checked in full too.
    for (let pending = narrowed ?? paths; pending.length > 0;) {
      for (const path of pending) analysis.add(path);
      untilDeadline(() => analysis.updateAtOnce());
      pending = paths.filter((path) => !analysis.has(path) && analysis.diagnosticsOf(path).length > 0);
    }
    const findings = this.#inspect(analysis.diagnostics(), files, { claimRules });
    const outlines =
      shortcut && Object.fromEntries([...analysis.paths].map((path) => [path, shortcut.outline(files, path)]));
    const { stamps, listings } = traceOf(files);
    const trace = {
      stamps: mergeStamps(kept?.stamps ?? {}, stamps),
      listings: { ...kept?.listings, ...listings },
      outlines: outlines && { ...kept?.outlines, ...outlines },
    };
    return { findings, trace };
  }

  /** Finds what `check --as` adds to a plain check. The stamps cover every file that the role may not write. */
  async roleCheck(
    { family, context }: PresentFamily,
    role: Role,
    guarded: GuardedParts,
    layout: Layout,
  ): Promise<Inspection> {
    const files = new StampingStore({ folders: [this.project] });
    for (const folder of Object.keys(layout.folders)) {
      // Also stamp the parent of a guarded path, which shows when that path is created, or is a single file.
      const isAbove = guarded.write.some((part) => dirname(part) === folder.toLowerCase());
      if (!isAbove && !mayBeGuarded(guarded, 'write', child(folder, ''))) continue;
      const paths = files.list(folder).flatMap(({ name, kind }) => (kind === 'file' ? [child(folder, name)] : []));
      for (const path of paths) if (mayBeGuarded(guarded, 'write', path)) files.watch(path);
    }
    // The reflog grows with each commit, and a commit changes what counts as changed.
    for (const path of [...context.paths, child(this.project, '.git/logs/HEAD')]) files.watch(path);
    try {
      const request = { role: role.name, root: role.root, paths: [] };
      const found = (await family.roleCheck?.(request, this.contextFor(family, files, layout.paths))) ?? [];
      return { findings: this.#inspect(found, files, { isFromRoleCheck: true }), trace: traceOf(files) };
    } catch (error) {
      // Without git, or before the first commit, there is nothing to compare with.
      if (!(error instanceof Refusal) || isPastDeadline()) throw error;
      return { findings: [], trace: traceOf(files) };
    }
  }

  /** Whether a claimed file really is ours. A name such as `context.md` is claimed, but seldom ours. */
  #isOurs(path: string): boolean {
    return this.registry.checkersOf(path).some((checker) => checker.subjectsOf(this.#files, path).length > 0);
  }

  #inspect(
    diagnostics: readonly Diagnostic[],
    files: StampingStore,
    { claimRules = [], isFromRoleCheck = false }: { claimRules?: readonly string[]; isFromRoleCheck?: boolean },
  ): Inspected[] {
    const sourceLines = new SourceLines(this.registry, files);
    return diagnostics.flatMap((diagnostic) => {
      const { rule, severity, path } = diagnostic;
      const isFalseClaim = claimRules.includes(rule);
      if (!isFalseClaim && severity !== 'error' && severity !== 'warning') return [];
      const marked = sourceLines.of(diagnostic)?.marked ?? '';
      const allFixes = (): readonly Fix[] => this.registry.withSearchedFixes(files, diagnostic).fixes;
      const info = this.registry.rules.get(rule);
      const silencesOthers = Boolean(info?.silencesOthers || info?.blocksWriting || files.failure(path));
      return [
        {
          ...diagnostic,
          allFixes,
          silencesOthers,
          marked,
          isFalseClaim,
          isFromRoleCheck,
          isClaimed: this.registry.claims(path),
        },
      ];
    });
  }
}
