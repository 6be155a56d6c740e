/** What `profile check` and `profile compile` share: the rules first, then a step for each profile that passes them. */
import { diagnosticJson, type Diagnostic } from '../../core/rules/diagnostic';
import { compose, localize, t, type Language, type Text } from '../../core/language';
import type { OperationContext } from '../../core/operation';
import { relative } from '../../core/paths';
import { SEVERITY_NAMES } from '../../core/rules/explanation';
import type { ProfileChecked, ProfileCheckInput, ProfileCheckResult } from '../runner/api';
import type { Bundle } from '../runner/build/bundle';
import { cancelled, placeText, RunFailure } from '../runner/failure';
import { noteRun } from '../runner/lastRuns';
import { ProfileProcess } from '../runner/process/profileProcess';
import { placeOf } from '../workspace/roots';
import { summaryOf } from '../workspace/summary';
import { resolveProject, resolveTargets, workingInstallation } from '../workspace/targets';

export interface Target {
  readonly path: string;
  readonly project: string | undefined;
}

/** Resolves each profile to run and its project up front, so that every refusal comes before any profile runs. */
export async function targetsOf(input: ProfileCheckInput, context: OperationContext): Promise<Target[]> {
  const { files } = context;
  const paths = await resolveTargets(input, context);
  const { project } = input;
  if (project !== undefined && paths.length === 0) resolveProject(files, await workingInstallation(context), project);
  return paths.map((path) => ({
    path,
    project: project === undefined ? undefined : resolveProject(files, placeOf(files, path), project),
  }));
}

export async function buildAndLoad(
  path: string,
  { timeout }: ProfileCheckInput,
  context: OperationContext,
): Promise<Bundle> {
  return ProfileProcess.use(path, timeout, context, async (child) => {
    await child.load();
    return child.bundle;
  });
}

function checkStatically(diagnostics: readonly Diagnostic[]): void {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const [first] = errors;
  if (!first) return;
  const text = t(
    `The rules found ${errors.length === 1 ? 'an error' : `${errors.length} errors`}, so the profile was not run.`,
    `规则检查发现 ${errors.length} 个错误，因此没有运行该 Profile。`,
  );
  throw new RunFailure('static-errors', text, { path: first.path, line: first.range.start.line + 1 });
}

/** Applies the rules to each profile, then `step`. A `RunFailure` fails that profile and does not stop the others. */
export async function forEachProfile<Outcome>(
  targets: readonly Target[],
  title: Text,
  context: OperationContext,
  step: (target: Target) => Promise<Outcome>,
  isByHost?: (target: Target) => boolean,
): Promise<{ target: Target; checked: ProfileChecked; outcome?: Outcome }[]> {
  const { files, cwd, language } = context;
  const found = await context.check(targets.map(({ path }) => path));
  const results = [];
  for (const target of targets) {
    if (context.signal.aborted) throw cancelled();
    const { path } = target;
    const { key, source, helpers } = summaryOf(files, path);
    const own = found.filter((diagnostic) => diagnostic.path === path || helpers.includes(diagnostic.path));
    context.progress(
      compose((say) => `${say(title)} ${key}`),
      results.length,
      targets.length,
    );
    const diagnostics = own.map((diagnostic) => diagnosticJson(diagnostic, cwd, language));
    const checked = { key, file: relative(cwd, path), source, ok: true, diagnostics, failure: null };
    try {
      checkStatically(own);
      results.push({ target, checked, outcome: await step(target) });
    } catch (error) {
      if (!(error instanceof RunFailure)) throw error;
      results.push({ target, checked: { ...checked, ok: false, failure: error.json(context) } });
    }
    const failure = results.at(-1)?.checked.failure ?? null;
    const steps = ['rules', isByHost?.(target) ? 'host' : 'load'] as const;
    noteRun(path, failure?.code === 'static-errors' ? ['rules'] : steps, failure, context);
  }
  return results;
}

export function resultOf<Item extends ProfileChecked>(profiles: readonly Item[]): ProfileCheckResult<Item> {
  return { ok: profiles.every(({ ok }) => ok), profiles };
}

/** Formats a line for each profile, with its findings below. `detailOf` adds a line to a profile that is ok. */
export function formatProfiles<Item extends ProfileChecked>(
  { profiles }: ProfileCheckResult<Item>,
  language: Language,
  detailOf?: (item: Item) => Text,
): string {
  const say = (text: Text): string => localize(text, language);
  if (profiles.length === 0)
    return say(t('No profile was found at or below this folder.', '当前目录及其子目录中没有 Profile。'));
  const lines = profiles.flatMap((item) => {
    const { ok, key, file, diagnostics, failure } = item;
    const details = [
      ...diagnostics.map(
        ({ file, line, column, severity, message, rule }) =>
          `${file}:${line}:${column}: ${say(SEVERITY_NAMES[severity])}: ${message} [${rule}]`,
      ),
      ...(failure ? [`${placeText(failure.file, failure.line)}: ${failure.message} [${failure.code}]`] : []),
      ...(ok && detailOf ? [say(detailOf(item))] : []),
    ];
    return [
      `${say(ok ? t('ok    ', '通过') : t('failed', '失败'))}  ${key}  ${file}`,
      ...details.map((line) => line.replace(/^/gm, '  ')),
    ];
  });
  const passed = profiles.filter(({ ok }) => ok).length;
  lines.push(say(t(`${passed} of ${profiles.length} ok.`, `${profiles.length} 个中 ${passed} 个通过。`)));
  if (passed > 0)
    lines.push(
      say(
        t(
          'No prompt was rendered: "profile preview" and "profile test" do that.',
          '没有渲染提示词；可用 profile preview 或 profile test 渲染。',
        ),
      ),
    );
  return lines.join('\n');
}
