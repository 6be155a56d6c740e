import { Type } from '@sinclair/typebox';
import { t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { reviewOf } from '../views/review';
import { plainReview } from '../views/review/page';
import { resolveTarget, TARGETS_INPUT, TARGETS_PARAMETERS } from '../workspace/targets';

export const profileReview = defineOperation({
  name: 'profile review',
  tool: 'profile_review',
  summary: t(
    'List what to read before trusting a profile and its helper files: tools, imports, hooks and prompt text. Runs nothing.',
    '列出信任某个 Profile 及其辅助文件之前应当阅读的内容：工具、导入、hook 和提示词。不运行任何代码。',
  ),
  effect: 'reads',
  input: Type.Object({ target: Type.String(), system: TARGETS_INPUT.system }),
  parameters: {
    target: { ...TARGETS_PARAMETERS.targets, description: t('a profile file or key', 'Profile 文件或 key') },
    system: TARGETS_PARAMETERS.system,
  },
  async run(input, context) {
    return reviewOf(context.files, await resolveTarget(input.target, input, context), context.cwd, context.language);
  },
  format: plainReview,
});
