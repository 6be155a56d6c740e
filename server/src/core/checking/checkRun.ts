import { Refusal } from '../errors';
import type { FileStore } from '../files/fileStore';
import type { Writer } from '../files/writer';
import { dirname, isInside } from '../paths';
import type { Finding, Fix } from '../rules/rule';
import { settingsIn } from '../settings/settings';
import { applyEdits } from '../text/edits';
import { Analysis } from './analysis';
import type { Diagnostic } from '../rules/diagnostic';
import { Discovery } from './discovery';
import { applyChanges, basisOf, batchesOf, passes } from './fixer';
import type { Registry } from './registry';

export interface FixOutcome {
  readonly applied: number;
  /** Why some files could not be written. Their findings remain. */
  readonly refusals: readonly Refusal[];
}

/** One check of some files and folders, each in the context of its root. */
export class CheckRun {
  readonly #analysis: Analysis;
  /** The settings files that govern the named paths. Their faults change the result, so they are reported too. */
  readonly #settings = new Set<string>();
  #roleChecked = new Set<string>();

  constructor(
    private readonly registry: Registry,
    private readonly files: FileStore,
    private readonly named: readonly string[],
  ) {
    this.#analysis = new Analysis(registry, files);
  }

  async run(onProgress?: (done: number, total: number) => void): Promise<this> {
    const { paths } = await new Discovery(this.registry, this.files).walk(this.named);
    for (const path of this.named) {
      const settings = settingsIn(this.files, this.files.kind(path) === 'directory' ? path : dirname(path));
      if (settings) this.#settings.add(settings.path);
    }
    for (const path of [...paths, ...this.#settings]) this.#analysis.add(path);
    for (const path of this.#parts()) if (this.registry.claims(path)) this.#analysis.add(path);
    await this.#analysis.update(onProgress);
    return this;
  }

  async setRoleCheck(findings: readonly Finding[]): Promise<void> {
    this.#roleChecked = new Set(findings.map(({ path }) => path));
    this.#analysis.setRoleCheck(findings);
    await this.#analysis.update();
  }

  dispose(): void {
    this.#analysis.dispose();
  }

  get fileCount(): number {
    return this.#analysis.checkedPaths().length;
  }

  /** The named paths, and the files that are checked as a part of one, such as a profile's helpers. */
  namedWithParts(): string[] {
    return [...this.named, ...this.#parts()];
  }

  #parts(): string[] {
    return this.named.flatMap((path) =>
      this.registry.familiesOf(path).flatMap((family) => family.partsOf?.(this.files, path) ?? []),
    );
  }

  /** The diagnostics in the named paths. Naming a folder adds those in unclaimed files, which nobody could name. */
  diagnostics(): Diagnostic[] {
    const exact = new Set([...this.namedWithParts(), ...this.#settings, ...this.#roleChecked]);
    const folders = this.named.filter((path) => this.files.kind(path) === 'directory');
    const isWanted = (path: string): boolean =>
      exact.has(path) || folders.some((folder) => isInside(path, folder) || !this.registry.claims(path));
    return this.#analysis.diagnostics().filter(({ path }) => isWanted(path));
  }

  /** Applies fixes in passes, until nothing changes. */
  async fix(writer: Writer, { unsafe }: { readonly unsafe: boolean }): Promise<FixOutcome> {
    const refused = new Map<string, Refusal>();
    const isPermitted = ({ safety, changes }: Fix): boolean =>
      (safety === 'safe' || (unsafe && safety === 'unsafe')) && !changes.some(({ path }) => refused.has(path));
    let applied = 0;
    const current = (): Diagnostic[] =>
      this.diagnostics().map((each) => (unsafe ? this.registry.withSearchedFixes(this.files, each) : each));
    for (const chosen of passes(current, isPermitted)) {
      const batches = batchesOf(chosen);
      const revision = this.files.revision;
      const refusedCount = refused.size;
      for (const { changes, fixes } of batches) {
        try {
          await applyChanges(writer, changes, basisOf(this.files, changes));
          applied += fixes;
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          if (error.code !== 'outdated') for (const { path } of changes) refused.set(path, error);
        }
      }
      const touched = batches.flatMap(({ changes }) => changes.map(({ path }) => path));
      this.files.changed(touched);
      if (this.files.revision === revision && refused.size === refusedCount) break;
      for (const path of touched) if (this.files.kind(path) && this.registry.claims(path)) this.#analysis.add(path);
      await this.#analysis.update();
    }
    return { applied, refusals: [...new Set(refused.values())] };
  }

  /** Applies the safe fixes that stay within one file. Only its open text in this run's store changes. */
  async fixInMemory(path: string): Promise<void> {
    const isPermitted = ({ safety, changes }: Fix): boolean =>
      safety === 'safe' && changes.every((change) => change.path === path && 'edits' in change);
    for (const chosen of passes(() => this.#analysis.diagnosticsOf(path), isPermitted)) {
      const changes = chosen.flatMap((fix) => fix.changes);
      const file = this.files.read(path);
      if (!file) return;
      const edits = changes.flatMap((change) => ('edits' in change ? change.edits : []));
      this.files.setOpenText(path, applyEdits(file, edits));
      await this.#analysis.update();
    }
  }
}
