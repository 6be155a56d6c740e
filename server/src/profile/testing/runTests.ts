/** Runs the tests of one test file. One child process serves them all, unless a test ends it. */
import { Refusal } from '../../core/errors';
import { propertyAt } from '../../core/json/document';
import { localize } from '../../core/language';
import type { OperationContext } from '../../core/operation';
import { basename, relative } from '../../core/paths';
import type { ProfilePreview } from '../runner/api';
import { RunFailure } from '../runner/failure';
import { previewLoaded } from '../runner/preview/preview';
import { ProfileProcess } from '../runner/process/profileProcess';
import { placeOf } from '../workspace/roots';
import { summaryOf } from '../workspace/summary';
import type { ProfileTestFailure, ProfileTestOutcome } from './api';
import { missesOf, type Miss } from './expectations';
import { profileTestedBy, snapshotOf, testedStem } from './paths';
import type { ProfileTest } from './schema';
import { snapshotMiss, snapshotText, writeSnapshot } from './snapshots';
import { testFileAt, type TestFault, type WrittenTest } from './testFile';

export interface TestOptions {
  readonly isChosen: (name: string) => boolean;
  /** Write each snapshot that is missing or differs. */
  readonly update: boolean;
  /** How long each test may run, in seconds. */
  readonly timeout: number | undefined;
}

type Rendered = ProfilePreview | RunFailure | Refusal;

/** Returns an error that is the failure of a profile or of a test's input, and rethrows any other. */
function asFailure(error: unknown): RunFailure | Refusal {
  if (error instanceof RunFailure || (error instanceof Refusal && error.code !== 'cancelled')) return error;
  throw error;
}

async function renderAll(
  path: string,
  tests: readonly ProfileTest[],
  { timeout }: TestOptions,
  context: OperationContext,
): Promise<Map<ProfileTest, Rendered>> {
  const rendered = new Map<ProfileTest, Rendered>();
  const waiting = (): ProfileTest[] => tests.filter((test) => !rendered.has(test));
  const serve = async (child: ProfileProcess): Promise<void> => {
    const profile = await child.load();
    for (const test of waiting()) {
      child.restartTimer();
      rendered.set(test, await previewLoaded(child, profile, test, context).catch(asFailure));
      if (child.hasEnded) return;
    }
  };
  try {
    while (waiting().length > 0)
      await ProfileProcess.use(path, timeout, context, serve, {
        isRepeatable: true,
      });
  } catch (error) {
    // The profile does not build or load, which fails every test that is left.
    for (const test of waiting()) rendered.set(test, asFailure(error));
  }
  return rendered;
}

export async function runTestFile(
  testFile: string,
  options: TestOptions,
  context: OperationContext,
): Promise<ProfileTestOutcome[]> {
  const { files, cwd, language } = context;
  const { faults = [], tests = [] } = testFileAt(files, testFile) ?? {};
  const path = profileTestedBy(files, testFile);
  const key = path === undefined ? testedStem(testFile) : summaryOf(files, path).key;
  const file = relative(cwd, testFile);

  const failureAt = (offset: number, { expect, message, ...rest }: Miss): ProfileTestFailure => {
    const line = (files.read(testFile)?.positionAt(offset).line ?? 0) + 1;
    return { expect, message: localize(message, language), file, line, ...rest };
  };
  const invalid = ({ span, message }: TestFault): ProfileTestFailure =>
    failureAt(span.start, { expect: 'valid', message });
  const outcome = (
    name: string,
    failures: readonly ProfileTestFailure[],
    written: string | null = null,
  ): ProfileTestOutcome => ({
    key,
    name,
    file,
    ok: failures.length === 0,
    failures,
    written,
  });
  if (path === undefined || faults.length > 0) return [outcome(basename(testFile), faults.map(invalid))];

  const chosen = tests.filter(({ name }) => options.isChosen(name));
  const rendered = await renderAll(
    path,
    chosen.flatMap(({ test }) => test ?? []),
    options,
    context,
  );

  const judge = async ({ name, node, faults, test }: WrittenTest): Promise<ProfileTestOutcome> => {
    const preview = test && rendered.get(test);
    if (!test || !preview) return outcome(name, faults.map(invalid));
    if (preview instanceof Refusal)
      return outcome(name, [failureAt(node.offset, { expect: 'render', message: preview.text })]);
    if (preview instanceof RunFailure) {
      const { message, file, line } = preview.json(context);
      return outcome(name, [{ expect: 'render', message, file, line }]);
    }
    const misses = missesOf(test.expect, preview);
    const snapshot = snapshotOf(path, name);
    const text = test.expect.snapshot ? snapshotText(preview, placeOf(files, path)) : undefined;
    const miss = text === undefined ? undefined : snapshotMiss(snapshot, text, context);
    const isWritten = text !== undefined && miss !== undefined && options.update;
    if (isWritten) await writeSnapshot(snapshot, text, context);
    else if (miss) misses.push(miss);
    const failures = misses.map((each) =>
      failureAt((propertyAt(node, 'expect', each.expect)?.key ?? node).offset, each),
    );
    return outcome(name, failures, isWritten ? relative(cwd, snapshot) : null);
  };
  const outcomes = [];
  for (const written of chosen) outcomes.push(await judge(written));
  return outcomes;
}
