import { t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import type { DevcodexPlan } from '../plans/api';
import { savedDigestsOf } from '../plans/loading/bodies';
import { PlanInput } from '../plans/planInput';
import { formatPlan } from '../plans/planning/format';
import { makePlan } from '../plans/planning/plan';
import { survey } from '../plans/planning/survey';
import { storePlan } from '../plans/stored/store';
import { CHANGE_TYPES, INTENTS, RISKS } from '../upstream/planning';

function parseSelector(text: string): { file: string; reason: string } {
  const [file = '', ...reason] = text.split('=');
  return { file: file.trim(), reason: reason.join('=') };
}

export const plan = defineOperation({
  name: 'plan',
  tool: 'devcodex_plan',
  summary: t(
    'Plan the least of a DevCodex profile that a task must read.',
    '规划一项任务至少需要读取 DevCodex Profile 的哪些文件。',
  ),
  effect: 'writes',
  input: PlanInput,
  parameters: {
    intent: {
      toolRequires: true,
      value: 'INTENT',
      description: t(`required: ${INTENTS.join(', ')}`, `必填：${INTENTS.join('、')}`),
    },
    changeTypes: {
      flag: 'change',
      value: 'TYPE[,TYPE]',
      description: t(`what will change: ${CHANGE_TYPES.join(', ')}`, `变更类型：${CHANGE_TYPES.join('、')}`),
      parse: (text) => text.split(/[,，、\s]+/).filter(Boolean),
    },
    risk: {
      value: 'RISK',
      description: t(`${RISKS.join(', ')}; normal by default`, `${RISKS.join('、')}，默认 normal`),
    },
    confidence: {
      value: 'N',
      description: t('from 0 to 1; below 0.6 everything is read', '0 到 1；低于 0.6 时全量读取'),
    },
    project: { value: 'PROJECT', description: t('the project, or "workspace"', '项目名，或“workspace”') },
    prompt: { value: 'TEXT', description: t('a request that may name the project', '可能提到项目名的请求原文') },
    selectors: {
      flag: 'select',
      value: 'FILE=REASON',
      description: t('also select this file, for this reason', '额外选择此文件，并说明理由'),
      parse: parseSelector,
    },
    baseline: {
      value: 'DIGEST',
      description: t('refuse unless this is still the baselineDigest', '若 baselineDigest 已不是此值则拒绝'),
    },
    full: { description: t('read every numbered file; needs a reason', '读取所有带编号的文件；须说明理由') },
    reason: { value: 'TEXT', description: t('why a full read is needed', '全量读取的理由') },
    crossService: { description: t('the task spans services, so read everything', '任务跨服务，因此全量读取') },
    local: { description: t('allow config.local.json to be selected', '允许选择 config.local.json') },
    epoch: { value: 'ID', description: t('the context epoch; a new one by default', '上下文纪元；默认新建') },
  },
  async run(input, { files, writer, cwd, language }): Promise<DevcodexPlan> {
    const surveyed = survey(files, cwd, input);
    const { stored, printed } = makePlan(files, surveyed, { epoch: input.epoch, language });
    const digests = savedDigestsOf(files, surveyed.target, stored.profile.selectedFiles);
    await storePlan(files, writer, surveyed.target.home, { plan: stored, digests });
    return printed;
  },
  format: formatPlan,
  failed: ({ exitCondition }) => exitCondition === 'blocked',
});
