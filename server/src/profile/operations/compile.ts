import { Type } from '@sinclair/typebox';
import { Refusal } from '../../core/errors';
import { t, type Text } from '../../core/language';
import { defineOperation, type OperationContext } from '../../core/operation';
import { relative } from '../../core/paths';
import type { ProfileCompiled, ProfileCompileInput, ProfileCompileResult } from '../runner/api';
import { compileByHost } from '../runner/compile/delegate';
import { hostObstacle } from '../runner/compile/hostCommand';
import { storeArtifact } from '../runner/compile/localArtifacts';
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

async function compile(input: ProfileCompileInput, context: OperationContext): Promise<ProfileCompileResult> {
  const { files, cwd } = context;
  const targets = await targetsOf(input, context);
  const byHost = new Set(targets.filter(({ path }) => delegates(path, input.host, context)));
  const results = await forEachProfile(targets, t('Compiling', '正在编译'), context, async (target) => {
    const { path, project } = target;
    if (!byHost.has(target)) return storeArtifact(await buildAndLoad(path, input, context), context);
    await compileByHost(path, { project, timeout: input.timeout }, context);
    return hostArtifactOf(files, path);
  });
  return resultOf(
    results.map(({ target, checked, outcome: artifact }) => ({
      ...checked,
      by: byHost.has(target) ? 'host' : 'self',
      artifact: artifact === undefined ? null : relative(cwd, artifact),
      hostReady: hostStatusOf(files, target.path).status === 'loaded',
    })),
  );
}

function outcomeOf({ by, hostReady }: ProfileCompiled): Text {
  if (by === 'host') {
    return hostReady
      ? t('NeuroBook compiled it, and can now run it.', 'NeuroBook 已完成编译，现在可以运行它。')
      : t(
          'NeuroBook\'s compiler ran, but its manifest does not list this source as loaded. See "profile status".',
          'NeuroBook 的编译器已运行，但其清单中该源文件还不是 loaded。请查看 profile status。',
        );
  }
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
    host: { description: t("insist on NeuroBook's own compiler", '必须使用 NeuroBook 自带的编译器'), negatable: true },
  },
  run: compile,
  format: (result, language) => formatProfiles(result, language, outcomeOf),
  failed: ({ ok }) => !ok,
});
