/** The core, wired to the families. */
import { Inspector } from '../core/agents/inspector';
import type { AgentSupport } from '../core/agentSupport';
import type { Baseline } from '../core/checking/baseline';
import type { SourceLines } from '../core/checking/sourceLine';
import { CheckRun, type FixOutcome } from '../core/checking/checkRun';
import { compareFindings, diagnosticJson, type Diagnostic } from '../core/rules/diagnostic';
import { Discovery } from '../core/checking/discovery';
import { Registry } from '../core/checking/registry';
import { refusalJson, WrongCall } from '../core/errors';
import type { Family, RoleCheckRequest } from '../core/family';
import type { Features } from '../core/features';
import { diskWriter } from '../core/files/diskWriter';
import type { FileStore } from '../core/files/fileStore';
import { observeWriter, type Writer } from '../core/files/writer';
import { t, type Language } from '../core/language';
import type { Operation, OperationContext } from '../core/operation';
import { validateInput } from '../core/operationInput';
import { canonical, isInside } from '../core/paths';
import { setDeadline } from '../core/runtime/deadline';
import type { TextEdit } from '../core/text/edits';
import { FAMILIES } from '../families';

export const registry = new Registry(FAMILIES);

/** What a door provides for one call. */
export interface Environment extends Pick<OperationContext, 'cwd' | 'log' | 'progress' | 'signal' | 'standardInput'> {
  /** A store that has nothing cached from before the call. */
  readonly files: FileStore;
  readonly writer: Writer;
  readonly language: Language;
  /** The claimed files below a folder, when the door already knows them. */
  readonly knownPaths?: (folder: string) => Promise<string[] | undefined>;
}

/** Builds the context of one call. With no `family`, its `discover` finds the files of every family. */
function contextFor(family: Family | undefined, environment: Environment): OperationContext {
  const { cwd, files, language, log, progress } = environment;
  return {
    cwd,
    files,
    language,
    log,
    progress,
    standardInput: environment.standardInput,
    get signal() {
      return environment.signal;
    },
    writer: observeWriter(environment.writer, { after: (path) => files.changed([path]) }),
    changed: (paths) => files.changed(paths),
    discover: async (folder) => {
      const known = await environment.knownPaths?.(folder);
      const paths = known ?? (await new Discovery(registry, files).walk([folder])).paths;
      return paths.filter((path) => !family || registry.familiesOf(path).includes(family));
    },
    check: async (paths) => {
      const run = await new CheckRun(registry, files, paths).run();
      const wanted = run.namedWithParts();
      return run.diagnostics().filter(({ path }) => wanted.some((named) => isInside(path, named)));
    },
  };
}

export interface BoundOperation {
  readonly operation: Operation;
  /** Validates the input, then runs. `nameOf` gives the caller's name for a property, such as `--body-file`. */
  run(input: unknown, environment: Environment, nameOf?: (key: string) => string): Promise<object>;
}

export async function loadOperations(): Promise<BoundOperation[]> {
  const bind = (family: Family | undefined, operation: Operation): BoundOperation => ({
    operation,
    run: async (input, environment, nameOf) => {
      validateInput(operation, input, nameOf);
      return operation.run(input as Record<string, unknown>, contextFor(family, environment));
    },
  });
  const lists = FAMILIES.map(async (family) => (await family.operations()).map((each) => bind(family, each)));
  const { initAgents } = await import('../setup/initAgents');
  return [...(await Promise.all(lists)).flat(), bind(undefined, initAgents(agentSupportIn))];
}

async function agentSupportIn(project: string): Promise<AgentSupport[]> {
  const inspector = inspectorFor(project, project, 'en');
  return (await inspector.familiesIn(await inspector.search())).map(({ support }) => support);
}

/** Creates the `Inspector` through which a hook checks a project. `cwd` is the agent's working directory. */
export function inspectorFor(project: string, cwd: string, language: Language, deadlineMs = Infinity): Inspector {
  // The hook's bundle has its own copy of `deadline.ts`, so the deadline must be set again in this bundle.
  setDeadline(deadlineMs);
  return new Inspector(registry, project, (family, files, paths) =>
    contextFor(family, {
      cwd,
      files,
      language,
      writer: diskWriter,
      knownPaths: (folder) =>
        Promise.resolve(isInside(folder, project) ? paths.filter((path) => isInside(path, folder)) : undefined),
      get signal() {
        return new AbortController().signal;
      },
      log: () => undefined,
      progress: () => undefined,
    }),
  );
}

export interface CheckRequest {
  /** The paths to check, as the user wrote them. With none, the working directory is checked. */
  readonly paths?: readonly string[];
  readonly fix?: 'safe' | 'unsafe';
  readonly roleCheck?: Omit<RoleCheckRequest, 'paths'>;
}

export interface CheckResult {
  readonly diagnostics: readonly Diagnostic[];
  readonly fileCount: number;
  readonly fixed: FixOutcome | undefined;
  /** The staged files, when the findings are in those and not in the working files. */
  readonly staged?: FileStore;
}

export function namedPaths(paths: readonly string[], { cwd, files }: Environment): string[] {
  return paths.map((written) => {
    const path = canonical(written, cwd);
    if (files.kind(path)) return path;
    throw new WrongCall(t(`The path ${written} does not exist.`, `路径 ${written} 不存在。`));
  });
}

async function checkNamed(
  named: string[],
  { fix, roleCheck }: CheckRequest,
  environment: Environment,
): Promise<CheckResult> {
  const { cwd, files, writer } = environment;
  const run = await new CheckRun(registry, files, named.length > 0 ? named : [cwd]).run((done, total) =>
    environment.progress(t('Checking', '正在检查'), done, total),
  );
  // Findings about the role bypass the run, which applies the working settings: the role may have edited those.
  const isAboutRole = ({ rule }: Diagnostic): boolean => registry.rules.get(rule)?.onlyWithRole === true;
  const roleChecked = async (): Promise<Diagnostic[]> => {
    if (!roleCheck) return [];
    const lists = FAMILIES.map(async (family) =>
      family.roleCheck?.({ ...roleCheck, paths: named }, contextFor(family, environment)),
    );
    const found = (await Promise.all(lists)).flatMap((findings) => findings ?? []);
    await run.setRoleCheck(found.filter((each) => !isAboutRole(each)));
    return found.filter(isAboutRole);
  };
  // The role check runs before any fix too, so that a wrong call changes nothing.
  let aboutRole = await roleChecked();
  const fixed = fix && (await run.fix(writer, { unsafe: fix === 'unsafe' }));
  if (fixed?.applied) aboutRole = await roleChecked();
  run.dispose();
  return { diagnostics: [...run.diagnostics(), ...aboutRole].sort(compareFindings), fileCount: run.fileCount, fixed };
}

export async function check(request: CheckRequest, environment: Environment): Promise<CheckResult> {
  const { paths = [], fix, roleCheck } = request;
  const named = namedPaths(paths, environment);
  const staged = roleCheck?.staged
    ? await FAMILIES.find((family) => family.staged)?.staged?.(environment.files, named[0] ?? environment.cwd)
    : undefined;
  if (!staged) return checkNamed(named, request, environment);
  const result = await checkNamed(named, { roleCheck }, { ...environment, files: staged.files, knownPaths: undefined });
  // Drop the findings in files that the commit leaves out, except for a staged deletion, whose finding counts.
  const isCommitted = ({ path }: Diagnostic): boolean => !staged.isLeftOut(path) || !staged.files.kind(path);
  // Fixes go to the working files. Their findings remain until the user has staged them.
  const fixed = fix && (await checkNamed(named, { fix }, environment)).fixed;
  return { ...result, diagnostics: result.diagnostics.filter(isCommitted), fixed, staged: staged.files };
}

/** What `check --format json` prints. `fixed` and `refusals` are there after a fix was asked for. */
export function checkJson({ diagnostics, fileCount, fixed }: CheckResult, cwd: string, language: Language): object {
  return {
    diagnostics: diagnostics.map((diagnostic) => diagnosticJson(diagnostic, cwd, language)),
    files: fileCount,
    fixed: fixed?.applied,
    refusals: fixed?.refusals.map((refusal) => refusalJson(refusal, language)),
  };
}

/** Opens a baseline file. Its module is loaded on first use, because it imports the schema validator. */
export async function baselineAt(path: string, sourceLines: SourceLines): Promise<Baseline> {
  const { Baseline } = await import('../core/checking/baseline');
  return new Baseline(path, sourceLines);
}

/** The edits that apply all safe fixes to one file's current text. Nothing is written. */
export async function safeEdits(files: FileStore, path: string): Promise<TextEdit[]> {
  const trial = files.fork();
  const before = trial.read(path);
  await (await new CheckRun(registry, trial, [path]).run()).fixInMemory(path);
  const after = trial.read(path);
  return before && after ? (await import('../core/text/difference')).editsTowards(before, after.text) : [];
}

const loadedFeatures = new Map<Family, Promise<readonly Features[]>>();

export function featuresOf(family: Family): Promise<readonly Features[]> {
  const features = loadedFeatures.get(family) ?? family.features();
  loadedFeatures.set(family, features);
  return features;
}
