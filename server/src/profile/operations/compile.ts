import { Type } from '@sinclair/typebox';
import { Refusal } from '../../core/errors';
import { t, type Text } from '../../core/language';
import { defineOperation, type OperationContext } from '../../core/operation';
import { relative } from '../../core/paths';
import { compileStale } from '../rules/installation';
import type { ProfileCompiled, ProfileCompileInput, ProfileCompileResult } from '../runner/api';
import { HostCompiler, ThrownInHost } from '../runner/compile/delegate';
import { hostObstacle } from '../runner/compile/hostCommand';
import { checkHostImports } from '../runner/compile/hostImports';
import { HOST_TIMEOUT_SECONDS } from '../runner/compile/hostRun';
import { storeArtifact } from '../runner/compile/localArtifacts';
import { RunFailure } from '../runner/failure';
import { placeOf } from '../workspace/roots';
import { hostArtifactOf, hostStatusOf } from '../workspace/status';
import { TARGETS_INPUT, TARGETS_PARAMETERS } from '../workspace/targets';
import { buildAndLoad, forEachProfile, formatProfiles, resultOf, targetsOf } from './eachProfile';
import { RUN_INPUT, RUN_PARAMETERS } from './parameters';

function delegates(path: string, host: boolean | undefined, { files, cwd }: OperationContext): boolean {
  if (host === false) return false;
  const obstacle = hostObstacle(files, placeOf(files, path), process);
  if (!obstacle || !host) return !obstacle;
  const file = relative(cwd, path);
  throw new Refusal(
    'host-not-found',
    t(`NeuroBook cannot compile ${file}: ${obstacle.en}.`, `无法用 NeuroBook 编译 ${file}：${obstacle.zh}。`),
  );
}

/** Adds a line number to an error from the host, which gives none, if our own load throws the same error. */
async function withOwnLine(error: unknown, load: () => Promise<unknown>): Promise<unknown> {
  if (!(error instanceof ThrownInHost)) return error;
  const own = await load().catch((failure: unknown) => failure);
  const isSame = own instanceof RunFailure && own.message.includes(error.message);
  return isSame ? new RunFailure(error.code, error.text, own.location) : error;
}

async function compile(input: ProfileCompileInput, context: OperationContext): Promise<ProfileCompileResult> {
  const { files, cwd } = context;
  const targets = await targetsOf(input, context);
  const byHost = new Set(targets.filter(({ path }) => delegates(path, input.host, context)));
  const host = new HostCompiler(
    [...byHost].map(({ path }) => path),
    { timeout: input.timeout },
    context,
  );
  const results = await forEachProfile(
    targets,
    t('Compiling', '正在编译'),
    context,
    async (target) => {
      const { path, project } = target;
      checkHostImports(files, path);
      if (!byHost.has(target)) return storeArtifact(await buildAndLoad(path, input, context), context);
      await host.compile(path, project).catch(async (error: unknown) => {
        throw await withOwnLine(error, () => buildAndLoad(path, input, context));
      });
      return hostArtifactOf(files, path);
    },
    (target) => byHost.has(target),
  );
  return resultOf(
    results.map(({ target, checked, outcome: artifact }) => ({
      ...checked,
      // The rules ran before the host did, so what they said of its last compile no longer holds.
      diagnostics: checked.diagnostics.filter(({ rule }) => !byHost.has(target) || rule !== compileStale.id),
      by: byHost.has(target) ? 'host' : 'self',
      artifact: artifact === undefined ? null : relative(cwd, artifact),
      hostReady: hostStatusOf(files, target.path).status === 'loaded',
    })),
  );
}

function outcomeOf({ by, hostReady }: ProfileCompiled): Text {
  if (by === 'host') return t('NeuroBook compiled it, and can now run it.', 'NeuroBook 已完成编译，现在可以运行它。');
  return hostReady
    ? t(
        "It builds and loads, and NeuroBook's own artifact is up to date.",
        '构建和加载通过，NeuroBook 自己的产物也是最新的。',
      )
    : t(
        'It builds and loads. NeuroBook still has to compile it before it can run it.',
        '构建和加载通过。NeuroBook 仍需自行编译后才能运行它。',
      );
}

export const profileCompile = defineOperation({
  name: 'profile compile',
  tool: 'profile_compile',
  summary: t(
    "Compile profiles, with NeuroBook's own compiler where it is installed. Runs their code.",
    '编译 Profile；已安装 NeuroBook 时使用其自带的编译器。会运行其代码。',
  ),
  effect: 'runs',
  input: Type.Object({ ...TARGETS_INPUT, ...RUN_INPUT, host: Type.Optional(Type.Boolean()) }),
  parameters: {
    ...TARGETS_PARAMETERS,
    ...RUN_PARAMETERS,
    timeout: {
      ...RUN_PARAMETERS.timeout,
      description: t(
        `how long a profile may run (default 10), or one run of NeuroBook's compiler (default ${HOST_TIMEOUT_SECONDS})`,
        `Profile 最多可运行的秒数（默认 10），或 NeuroBook 编译器单次运行的秒数（默认 ${HOST_TIMEOUT_SECONDS}）`,
      ),
    },
    host: { description: t("insist on NeuroBook's own compiler", '必须使用 NeuroBook 自带的编译器'), negatable: true },
  },
  run: compile,
  format: (result, language) => formatProfiles(result, language, outcomeOf),
  failed: ({ ok }) => !ok,
});
