/**
 * What this process has learnt by running each profile, for the editor's tree, Problems and preview. It is forgotten
 * when the profile's source changes, as it may then no longer be true.
 */
import type { Files } from '../../core/files/files';
import type { OperationContext } from '../../core/operation';
import { canonical } from '../../core/paths';
import { summaryOf } from '../workspace/summary';
import type { ProfileFailure } from './api';

/** The steps of a run, in the order that a profile passes them. `host` is NeuroBook's own compiler. */
const STEPS = ['rules', 'load', 'host', 'render'] as const;
export type RunStep = (typeof STEPS)[number];

interface Known {
  /** The texts of the source files that ran, by path. */
  readonly texts: Map<string, string | undefined>;
  /** Each step's last result, where null is a pass. A failure's `file` is absolute. */
  readonly steps: Map<RunStep, ProfileFailure | null>;
}

const known = new Map<string, Known>();
const previewed = new Map<string, readonly string[]>();

function stillKnown(files: Files, path: string): Known | undefined {
  const found = known.get(path);
  if (found && [...found.texts].every(([source, text]) => files.read(source)?.text === text)) return found;
  known.delete(path);
  return undefined;
}

/** Records the result of a run. It replaces only the steps that were taken, so other steps' failures stay. */
export function noteRun(
  path: string,
  taken: readonly RunStep[],
  failure: ProfileFailure | null,
  { files, cwd }: OperationContext,
): void {
  const { texts, steps }: Known = stillKnown(files, path) ?? { texts: new Map(), steps: new Map() };
  const placed = failure && { ...failure, file: canonical(failure.file, cwd) };
  for (const step of taken) steps.set(step, step === taken.at(-1) ? placed : null);
  for (const source of [path, placed?.file ?? path, ...summaryOf(files, path).helpers])
    texts.set(source, files.read(source)?.text);
  known.set(path, { texts, steps });
}

/** A profile's current failures, earliest step first. Undefined when its present source has not run. */
export function failuresOf(files: Files, path: string): ProfileFailure[] | undefined {
  const steps = stillKnown(files, path)?.steps;
  return steps && STEPS.flatMap((step) => steps.get(step) ?? []);
}

export function profilesThatRan(): string[] {
  return [...known.keys()];
}

export function notePreviewSources(path: string, sources: Iterable<string>): void {
  previewed.set(path, [...sources]);
}

/** The paths that a profile's last preview read or looked for. A preview that did not build does not count. */
export function previewSourcesOf(path: string): readonly string[] {
  return previewed.get(path) ?? [];
}
