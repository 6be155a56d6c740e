import { Type } from '@sinclair/typebox';
import { t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { checkHostExports } from '../runner/compile/hostImports';
import { TARGETS_INPUT, TARGETS_PARAMETERS } from '../workspace/targets';
import { buildAndLoad, forEachProfile, formatProfiles, resultOf, targetsOf } from './eachProfile';
import { RUN_INPUT, RUN_PARAMETERS } from './parameters';

export const profileCheck = defineOperation({
  name: 'profile check',
  tool: 'profile_check',
  summary: t(
    'Apply the rules to profiles, then build and load them. Runs their code.',
    '对 Profile 应用规则，再构建并加载。会运行其代码。',
  ),
  effect: 'runs',
  input: Type.Object({ ...TARGETS_INPUT, ...RUN_INPUT }),
  parameters: { ...TARGETS_PARAMETERS, ...RUN_PARAMETERS },
  async run(input, context) {
    const targets = await targetsOf(input, context);
    const results = await forEachProfile(targets, t('Checking', '正在检查'), context, ({ path }) => {
      checkHostExports(context.files, path);
      return buildAndLoad(path, input, context);
    });
    return resultOf(results.map(({ checked }) => checked));
  },
  format: (result, language) => formatProfiles(result, language),
  failed: ({ ok }) => !ok,
});
